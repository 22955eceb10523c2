"""Validating a result file against the rules for a row."""

import json
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path

from aficionados.benchmark.results.result import LIMIT_MB, Result
from aficionados.leaderboard.folder import appearance, row_name, slug
from aficionados.leaderboard.rules import faults
from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.files import read_text

_SHOWN = 8


def refusal(source: object, reasons: Sequence[str]) -> AficionadosError:
    """Word an error that lists the first few reasons why something is refused."""
    more = [f"And {len(reasons) - _SHOWN} more."] if len(reasons) > _SHOWN else []
    lines = "".join(f"\n  - {reason}" for reason in [*reasons[:_SHOWN], *more])
    return AficionadosError(f"{source} is refused:{lines}")


def lookalike(result: Result, rows: Iterable[Path]) -> Iterator[str]:
    """Yield a reason if the model's name could be taken for that of another row."""
    name = result.model.name
    for row in rows:
        other = _model_name(row, row.stat().st_mtime_ns)
        if slug(other) != slug(name) and appearance(other) == appearance(name):
            yield f"Its name looks the same as that of the row {row.name}. Give another --name."
            return


@cache
def _model_name(row: Path, _changed: int) -> str:
    try:
        return str(json.loads(read_text(row, LIMIT_MB))["model"]["name"])
    except (AficionadosError, ValueError, LookupError, TypeError):
        return ""  # validating that row will say what is wrong with it


def validate_result(path: Path, as_row: bool = False, beside: Iterable[Path] = ()) -> Result:
    """Load a result, and check that it may be a row. None of the model's code is run.

    Args:
        path: The result's file.
        as_row: Whether the file must also have a row's name.
        beside: Rows whose models' names its own must not look like.

    Raises:
        AficionadosError: It breaks a rule. The message lists the reasons.
    """
    result = Result.load(path)
    reasons = [*faults(result), *lookalike(result, beside)]
    if as_row and path.name != row_name(result):
        reasons.append(f"Its file must be called {row_name(result)}: one per model and protocol.")
    if result._file_holds_credential:
        reasons.append("It holds a credential. Revoke that; `submit` writes a copy without it.")
    if reasons:
        raise refusal(path, reasons)
    return result
