"""`aficionados compare` and `aficionados table`."""

from typing import Annotated

from typer import Argument, Option

from aficionados.cli.leaderboard import Board
from aficionados.leaderboard.folder import BOARD

_NAMED = "A result's file, or a row's name such as bert-base."
Keys = Annotated[
    list[str] | None, Option(help="A score, such as doppelganger.common.mrr. Repeatable.")
]


def compare(
    first: Annotated[str, Argument(metavar="A", help=_NAMED)],
    second: Annotated[str, Argument(metavar="B", help=_NAMED)],
    key: Keys = None,
    as_json: Annotated[bool, Option("--json", help="Print the differences as JSON.")] = False,
    board: Board = BOARD,
) -> None:
    """Give the paired difference of two models, and the works that differ most."""
    from aficionados.analysis import comparison

    found = comparison.compare(first, second, keys=key, board=board)
    print(found.to_frame().set_index("key").to_json(orient="index", indent=2) if as_json else found)


def table(
    results: Annotated[list[str], Argument(metavar="RESULT...", help=_NAMED)],
    key: Keys = None,
    board: Board = BOARD,
) -> None:
    """Print results as a LaTeX table."""
    from aficionados.analysis.tables import latex_table

    print(latex_table(results, keys=key, board=board), end="")
