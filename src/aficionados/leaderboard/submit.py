"""Adding a result to the leaderboard's folder."""

from pathlib import Path
from typing import Any

from aficionados.benchmark.results.command import with_model
from aficionados.benchmark.results.result import Result
from aficionados.benchmark.running.loading import read_submission, submitted_spec
from aficionados.leaderboard.folder import BOARD, row_files, row_path
from aficionados.leaderboard.rules import FACTS, faults
from aficionados.leaderboard.validation import lookalike, refusal
from aficionados.plumbing.errors import AficionadosError


def submit_result(
    path: Path,
    board: Path = BOARD,
    submission: Path | None = None,
    replace: bool = False,
    **facts: Any,
) -> Path:
    """Complete a result's description, validate it, and return the file of its row.

    `facts` win over the submission file, and that over the result. None changes nothing.
    """
    result = Result.load(path)
    given: dict[str, Any] = {}
    if submission:
        stated = read_submission(submission)
        given = stated.model_dump(include={*FACTS, "about"})
        if result.model.spec is None:
            given |= {"spec": submitted_spec(submission, stated), "options": stated.options}
    given |= {name: value for name, value in facts.items() if value is not None}
    model = result.model.described(**given)
    command = result.command
    if result.model.spec is None:
        command = with_model(command, model)
    result = result.model_copy(update={"model": model, "command": command})
    reasons = [*faults(result), *lookalike(result, row_files(board))]
    if model.spec is None:
        reasons.append(
            "The model was passed as a Python object, so no command repeats the run. Put it in a "
            "file and evaluate 'file.py:object', or give --submission a file that names it."
        )
    if reasons:
        raise refusal(path, reasons)
    row = row_path(result, board)
    if row.exists() and not replace:
        raise AficionadosError(
            f"{row} is already a row. Give another --name, or --replace to overwrite it."
        )
    result.save(row, matrices=False)
    return row
