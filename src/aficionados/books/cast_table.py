"""`cast.csv`, the table in which a user corrects a book's cast. A row is one wording of a name."""

import csv
import io
from dataclasses import dataclass, field
from pathlib import Path

from aficionados.annotate.recasting import as_label
from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.escaping import as_cell
from aficionados.plumbing.sheets import read_sheet

FILE = "cast.csv"
FORMAT = 1
COLUMNS = ("name", "character", "mentions", "found_as", "book", "format")
_NEEDED = ("name", "character", "found_as")


@dataclass(frozen=True)
class CastRow:
    """`found_as` is what the rules said, so a `character` that differs from it is the user's."""

    name: str
    character: str
    found_as: str
    mentions: int = 0
    remarks: dict[str, str] = field(default_factory=dict)  # in columns that the user added

    @property
    def is_edited(self) -> bool:
        return as_label(self.character) != as_label(self.found_as)


@dataclass(frozen=True)
class CastTable:
    book: str  # the name of its file
    rows: list[CastRow]

    @property
    def holds_users_work(self) -> bool:
        return any(row.is_edited or row.remarks for row in self.rows)


def read_cast_table(path: Path) -> CastTable:
    book, rows = "", []
    for line, cells in read_sheet(path, _NEEDED):
        if not (cells["character"] or cells["found_as"]):
            continue  # a row of totals or comments
        version = cells.get("format", "")
        if version.replace(",", ".").partition(".")[0] not in ("", str(FORMAT)):
            raise AficionadosError(
                f"{path}, line {line} has the format {version}, and this version of aficionados "
                f"reads format {FORMAT}. Upgrade it, or put the cell back if it was changed."
            )
        if (cells["name"].lower(), cells["character"].lower()) == ("name", "character"):
            continue  # the header, repeated
        book = book or cells.get("book", "")
        remarks = {
            column or "remark": cell
            for column, cell in cells.items()
            if cell and column not in COLUMNS
        }
        name = " ".join(cells["name"].split())
        rows.append(CastRow(name, cells["character"], cells["found_as"], 0, remarks))
    return CastTable(book, rows)


def cast_table_text(table: CastTable) -> str:
    added = list(dict.fromkeys(column for row in table.rows for column in row.remarks))
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(map(as_cell, [*COLUMNS, *added]))
    for row in table.rows:
        cells = [row.name, row.character, str(row.mentions), row.found_as, table.book, str(FORMAT)]
        writer.writerow(map(as_cell, cells + [row.remarks.get(column, "") for column in added]))
    # Without the mark, Excel does not take the file for UTF-8.
    return "\ufeff" + text.getvalue()
