"""From result files to the page and the README's table."""

from collections.abc import Sequence
from pathlib import Path

from aficionados.leaderboard.entries import read_entries
from aficionados.leaderboard.findings import TITLE, findings_page
from aficionados.leaderboard.folder import BOARD
from aficionados.leaderboard.page import Links, render
from aficionados.leaderboard.summary import with_table
from aficionados.leaderboard.views import View, make_views
from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.files import check_output_file, read_text, write_text


def build_leaderboard(
    output: Path,
    local: Sequence[Path] = (),
    board: Path = BOARD,
    readme: Path | None = None,
    links: Links | None = None,
    findings: Path | None = None,
) -> list[View]:
    """Write the page from the board's rows and any `local` results, files or folders.

    The README's table and the page of `findings` hold the board's rows alone.
    """
    if output.is_dir() or output.suffix.lower() not in (".html", ".htm"):
        raise AficionadosError(f"The page must be a file that ends in .html, not {output}.")
    check_output_file(output)
    if findings:
        _check_findings_file(findings)
    entries = read_entries(board, local)
    views = make_views(entries)
    texts = {output: render(views, links or Links())}
    if readme or findings:
        submitted = make_views(entry for entry in entries if entry.row.submitted)
        if readme:
            texts[readme] = with_table(readme, submitted)
        if findings:
            texts[findings] = findings_page(submitted)
    for path, text in texts.items():
        write_text(path, text)
    return views


def _check_findings_file(path: Path) -> None:
    check_output_file(path)
    if path.is_file() and (text := read_text(path)) and not text.startswith(TITLE):
        raise AficionadosError(
            f"{path} is no page of findings, and would be lost. Name a new file."
        )
