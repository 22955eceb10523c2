"""Adding a result to the leaderboard's folder."""

from pathlib import Path
from typing import Any

from pydantic import ValidationError

from aficionados.benchmark.loading import Submission
from aficionados.benchmark.result import ModelInfo, Result
from aficionados.errors import AficionadosError, invalid
from aficionados.files import read_yaml
from aficionados.leaderboard.folder import BOARD, RESULTS, row_name
from aficionados.leaderboard.rules import FACTS, faults
from aficionados.leaderboard.validation import refusal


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
    given = _read_facts(submission) if submission else {}
    given |= {name: value for name, value in facts.items() if value is not None}
    result = result.model_copy(update={"model": _described(result.model, given)})
    if reasons := faults(result):
        raise refusal(path, reasons)
    row = board / RESULTS / row_name(result)
    if row.exists() and not replace:
        raise AficionadosError(
            f"{row} is already a row. Give another --name, or --replace to overwrite it."
        )
    result.save(row, matrices=False)
    return row


def _read_facts(path: Path) -> dict[str, Any]:
    try:
        submission = Submission.model_validate(read_yaml(path))
    except ValidationError as error:
        raise invalid(path, error) from error
    return submission.model_dump(include=set(FACTS), exclude_none=True)


def _described(model: ModelInfo, facts: dict[str, Any]) -> ModelInfo:
    try:
        described = ModelInfo.model_validate(model.model_dump() | facts)
    except ValidationError as error:
        raise invalid("The model's description", error) from error
    if model.revision not in (None, described.revision):
        raise AficionadosError(
            f"The result is of revision {model.revision}, not {described.revision}."
        )
    return described
