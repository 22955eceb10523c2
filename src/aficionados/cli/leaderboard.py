"""The command `leaderboard`, which prints the board and writes its page."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from aficionados.leaderboard.folder import BOARD
from aficionados.plumbing.progress import notice

Board = Annotated[Path, Option(help="The folder that holds results/ and the marks.")]


def leaderboard(
    results: Annotated[
        list[Path] | None,
        Argument(metavar="[RESULT]...", help="Local results, or folders of them, to show as well."),
    ] = None,
    output: Annotated[
        Path | None, Option(help="The page.", show_default="index.html in the board's folder")
    ] = None,
    readme: Annotated[Path | None, Option(help="Also rewrite the table in this file.")] = None,
    board: Board = BOARD,
    repository: Annotated[str, Option(metavar="URL", help="Link to the code here.")] = "",
    datasets: Annotated[str, Option(metavar="URL", help="Link to the published data here.")] = "",
    findings: Annotated[
        Path | None, Option(help="Also write what the rows show, as Markdown, to this file.")
    ] = None,
    everything: Annotated[
        bool, Option("--all", help="Print every task and protocol, and not only the headlines.")
    ] = False,
) -> None:
    """Print the leaderboard's headline scores, and write its page."""
    from aficionados.leaderboard.build import build_leaderboard
    from aficionados.leaderboard.page import Links
    from aficionados.leaderboard.summary import print_summaries

    output = output or board / "index.html"
    links = Links(repository, datasets)
    views = build_leaderboard(output, results or (), board, readme, links, findings)
    print_summaries(views, everything)
    notice(f"Wrote {output}")
