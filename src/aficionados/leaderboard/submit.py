"""Adding a result to the leaderboard's folder."""

from pathlib import Path
from typing import Any

from aficionados.benchmark.loading import read_submission
from aficionados.benchmark.result import Result
from aficionados.leaderboard.folder import BOARD, RESULTS, row_name
from aficionados.leaderboard.rules import FACTS, faults
from aficionados.leaderboard.validation import refusal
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
    given = read_submission(submission).model_dump(include=set(FACTS)) if submission else {}
    given |= {name: value for name, value in facts.items() if value is not None}
    result = result.model_copy(update={"model": result.model.described(**given)})
    if reasons := faults(result):
        raise refusal(path, reasons)
    row = board / RESULTS / row_name(result)
    if row.exists() and not replace:
        raise AficionadosError(
            f"{row} is already a row. Give another --name, or --replace to overwrite it."
        )
    result.save(row, matrices=False)
    return row
