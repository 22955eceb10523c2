"""The table in which a user adds works to the catalogue."""

import re
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.sheets import read_sheet

# Spreadsheets write 1342 as 1,342 or 1342.0, and Gutenberg itself as #1342.
_ID = re.compile(r"#?0*([1-9]\d{0,6}|[1-9]\d{0,2}[, ]\d{3})(?:\.00?)?")
_ADDRESS = re.compile(r"https?://en\.(?:m\.)?wikipedia\.org/wiki/([^#?]+).*")


class Added(NamedTuple):
    """One row of the table: a Gutenberg book to add."""

    work_id: int
    wikipedia_title: str  # empty for a work with no page
    form: str


def read_added(table: Path, catalogued: Collection[int]) -> list[Added]:
    """Read the user's table, and refuse a bad id or a work that is in the catalogue already."""
    added: dict[int, Added] = {}
    for line, row in read_sheet(table, ["gutenberg_id", "wikipedia_title"]):
        place = f"{table}, line {line}"
        number = _ID.fullmatch(row["gutenberg_id"])
        if not number:
            raise AficionadosError(
                f"{place}: {row['gutenberg_id']!r} is not a Gutenberg id, such as 1342."
            )
        work_id = int(re.sub("[, ]", "", number[1]))
        if work_id in catalogued or work_id in added:
            raise AficionadosError(f"{place}: ebook {work_id} is in the catalogue already.")
        title = " ".join(row["wikipedia_title"].split())
        if address := _ADDRESS.fullmatch(title):
            title = unquote(address[1]).replace("_", " ")
        # To the API, a bar divides two titles.
        if "|" in title or "://" in title:
            raise AficionadosError(f"{place}: {title!r} is not a title in the English Wikipedia.")
        added[work_id] = Added(work_id, title, row.get("form", "").lower() or "novel")
    return list(added.values())
