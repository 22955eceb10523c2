"""Builds the leaderboard's page, the README's table and the findings from result files."""

from collections.abc import Sequence
from pathlib import Path

from aficionados.leaderboard.entries import Entry, read_entries
from aficionados.leaderboard.findings import findings_page, is_findings_page
from aficionados.leaderboard.folder import BOARD
from aficionados.leaderboard.page import Links, is_page, render
from aficionados.leaderboard.readme import with_table
from aficionados.leaderboard.views import View, make_views
from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.files import claim_file, write_text


def build_leaderboard(
    output: Path,
    local: Sequence[Path] = (),
    board: Path = BOARD,
    readme: Path | None = None,
    links: Links | None = None,
    findings: Path | None = None,
    rows: Sequence[Entry] | None = None,
) -> list[View]:
    """Write the leaderboard as one HTML page.

    Args:
        output: The page's file. An earlier page is replaced, and any other file is refused.
        local: Results to show beside the submitted rows, as files or folders.
        board: The leaderboard's folder.
        readme: A Markdown file in which to rewrite the short table of the submitted rows.
        links: The addresses that the page links to.
        findings: A Markdown file to which to write what the submitted rows show.
        rows: The submitted rows, if `read_rows` has read them already.

    Returns:
        The page's tables.

    Raises:
        AficionadosError: If a result or an output file is refused. Nothing is then written.
    """
    if output.is_dir() or output.suffix.lower() not in (".html", ".htm"):
        raise AficionadosError(f"The page must be a file that ends in .html, not {output}.")
    page_file = claim_file(output, "the leaderboard's page", is_page)
    findings_file = claim_file(findings, "the findings", is_findings_page) if findings else None
    entries = read_entries(board, local, rows)
    views = make_views(entries)
    page = render(views, links or Links())
    if readme or findings_file:
        submitted = make_views(entry for entry in entries if entry.row.submitted)
        if readme:
            write_text(readme.resolve(), with_table(readme, submitted))
        if findings_file:
            findings_file.write_text(findings_page(submitted))
    page_file.write_text(page)
    return views
