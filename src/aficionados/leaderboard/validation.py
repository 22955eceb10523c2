"""Holding result files to the rules."""

from collections.abc import Sequence
from pathlib import Path

from aficionados.benchmark.result import Result
from aficionados.leaderboard.folder import row_name
from aficionados.leaderboard.rules import faults
from aficionados.plumbing.errors import AficionadosError

_SHOWN = 8


def refusal(source: object, reasons: Sequence[str]) -> AficionadosError:
    more = [f"And {len(reasons) - _SHOWN} more."] * (len(reasons) > _SHOWN)
    lines = "".join(f"\n  - {reason}" for reason in [*reasons[:_SHOWN], *more])
    return AficionadosError(f"{source} is refused:{lines}")


def validate_result(path: Path, as_row: bool = False) -> Result:
    """Load a result that may be a row, or say why it may not. A row's file name counts too."""
    result = Result.load(path)
    reasons = faults(result)
    if as_row and path.name != row_name(result):
        reasons.append(f"Its file must be called {row_name(result)}: one per model and protocol.")
    if reasons:
        raise refusal(path, reasons)
    return result
