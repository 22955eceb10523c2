"""Adding a result to the leaderboard's folder."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from aficionados.benchmark.model_info import ModelInfo
from aficionados.benchmark.results.identity import differences, differences_from_file, hash_of
from aficionados.benchmark.results.merge import restated
from aficionados.benchmark.results.result import FORMAT, Result
from aficionados.benchmark.running.submissions import read_submission
from aficionados.leaderboard.folder import BOARD, row_files, row_path, slug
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
    """Complete a result's description, validate it, and save it as a row.

    Args:
        path: The result's file.
        board: The leaderboard's folder.
        submission: A submission file with facts about the model. It must name the same model.
        replace: Whether to overwrite the model's row, if it has one.
        **facts: Fields of `ModelInfo`, which win over the submission file's. None is ignored.

    Returns:
        The row's file.

    Raises:
        AficionadosError: The result breaks a rule, or the name is another model's.
    """
    result = Result.load(path)
    given = _facts_from(submission, result.model, path) if submission else {}
    given |= {name: value for name, value in facts.items() if value is not None}
    model = result.model.described(**given)
    was_unnamed = result.model.spec is None
    result = result.model_copy(update={"model": model, "format": FORMAT})
    reasons = [*faults(result), *lookalike(result, row_files(board))]
    if model.spec is None:
        reasons.append(
            "The model was passed as a Python object, so no command repeats the run. Put it in a "
            "file and evaluate 'file.py:object', or give --submission a file that names it."
        )
    row = row_path(result, board)
    if not replace:
        reasons += _other_models(model, row)
    if reasons:
        raise refusal(path, reasons)
    if row.exists() and not replace:
        raise AficionadosError(
            f"{row} is already a row. Give another --name, or --replace to overwrite it."
        )
    # An earlier release's commands do not state their precision.
    (restated(result) if was_unnamed or model.dtype else result).save(row, matrices=False)
    return row


def _facts_from(file: Path, model: ModelInfo, result: Path) -> dict[str, Any]:
    """Read a submission file's facts, after checking that it names the result's model."""
    stated = read_submission(file)
    for fact, scored, named in differences_from_file(model, stated):
        raise AficionadosError(
            f"{result} is not of the model that {file} names: the {fact} is {scored!r} in the "
            f"result and {named!r} in the file. Evaluate {file} itself, and submit that result."
        )
    facts = stated.model_dump(include={*FACTS, "about", "ceiling"})
    if model.spec is None:
        source = hash_of(stated.model, stated.options)
        facts |= {"spec": stated.model, "options": stated.options, "source_sha256": source}
    return facts


def _other_models(model: ModelInfo, row: Path) -> Iterator[str]:
    """Yield a reason if the name has a row under another protocol, made by another model."""
    for other in row.parent.glob(f"{slug(model.name)}.*.json"):
        if other != row:
            for fact, here, there in differences(model, Result.load(other).model):
                yield (
                    f"{other.name} is of another model: the {fact} is {there!r} there and "
                    f"{here!r} here. Give another --name."
                )
                return
