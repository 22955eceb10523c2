"""The commands that set results side by side: `compare` and `table`."""

from typing import Annotated, Literal

from typer import Argument, Option

from aficionados.cli.leaderboard import Board
from aficionados.leaderboard.folder import BOARD

_NAMED = "A result's file, or a row's name such as bert-base."
Keys = Annotated[
    list[str] | None,
    Option(help="A score, such as lineup.accuracy, or a task for its main score. Repeatable."),
]


def compare(
    first: Annotated[str, Argument(metavar="A", help=_NAMED)],
    second: Annotated[str, Argument(metavar="B", help=_NAMED)],
    key: Keys = None,
    as_json: Annotated[bool, Option("--json", help="Print the differences as JSON.")] = False,
    board: Board = BOARD,
) -> None:
    """Test whether one model is better than another, and list the works that differ most."""
    from aficionados.analysis import comparison

    found = comparison.compare(first, second, keys=key, board=board)
    print(found.to_frame().set_index("key").to_json(orient="index", indent=2) if as_json else found)


def table(
    results: Annotated[list[str], Argument(metavar="RESULT...", help=_NAMED)],
    key: Keys = None,
    markup: Annotated[
        Literal["latex", "markdown"],
        Option("--format", case_sensitive=False, help="LaTeX needs the package booktabs."),
    ] = "latex",
    board: Board = BOARD,
) -> None:
    """Print a table for a paper, with intervals, the best in bold, chance and a caption."""
    from aficionados.analysis.tables import latex_table, markdown_table

    write = latex_table if markup == "latex" else markdown_table
    print(write(results, keys=key, board=board), end="")
