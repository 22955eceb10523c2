"""A CSV table that `annotate` writes, a user edits, and `annotate` reads and writes again.

All that the user adds survives each round: columns with or without a title, and rows of comments.
A line above the header becomes such a row, so that programs find the header first.
"""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.escaping import as_cell
from aficionados.plumbing.sheets import column_name, read_cells

Remarks = tuple[str, ...]  # a row's cells in the columns that the user added
_MOST_FAULTS_SHOWN = 10


class Layout(NamedTuple):
    """One kind of table. Every kind also has the columns `book` and `format`.

    Attributes:
        file: The table's file name.
        version: The version of its format.
        columns: Its own columns.
        needed: The columns that a user must not delete.
        verdicts: The columns that say what becomes of a row. A row with none is a comment.
    """

    file: str
    version: int
    columns: tuple[str, ...]
    needed: tuple[str, ...]
    verdicts: tuple[str, ...]

    @property
    def all_columns(self) -> tuple[str, ...]:
        """Every column that `annotate` writes."""
        return (*self.columns, "book", "format")


class EditableRow(NamedTuple):
    """A row's cells by column, its remarks, and its line in the file (0 if it is new)."""

    cells: dict[str, str]
    remarks: Remarks = ()
    line: int = 0


@dataclass(frozen=True)
class Table:
    """A table as the user saved it. By default, one that does not exist yet.

    Attributes:
        path: Its file.
        book: The name of the book's file, from the column `book`.
        rows: The rows that have a verdict.
        comments: The other rows.
        added_columns: The titles of the user's own columns, some of which may be empty.
    """

    path: Path
    book: str = ""
    rows: Sequence[EditableRow] = ()
    comments: Sequence[EditableRow] = ()
    added_columns: Sequence[str] = ()

    @property
    def has_additions(self) -> bool:
        """Whether the user has added any column or comment."""
        return bool(self.comments or self.added_columns)

    def refuse(self, faults: Iterable[tuple[int, str]]) -> None:
        """Raise an error that names the line of each edit that cannot be applied, if any."""
        lines = [f"{self.path}, line {line}: {fault}" for line, fault in sorted(set(faults))]
        if len(lines) > _MOST_FAULTS_SHOWN:
            lines[_MOST_FAULTS_SHOWN:] = [f"There are {len(lines) - _MOST_FAULTS_SHOWN} more."]
        if lines:
            raise AficionadosError("\n".join([*lines, "Nothing was changed."]))


def read_table(path: Path, layout: Layout) -> Table:
    """Read a table, or give an empty one if there is no such file."""
    if not path.is_file():
        return Table(path)
    sheet = read_cells(path, layout.needed)
    names = [column_name(title) for title in sheet.header]
    if twice := [name for name in layout.all_columns if names.count(name) > 1]:
        raise AficionadosError(f"{path} has two columns named {twice[0]}. Rename your own.")
    places = {name: at for at, name in enumerate(names) if name in layout.all_columns}
    columns = list(zip_longest(sheet.header, *(cells for _, cells in sheet.rows), fillvalue=""))
    added = [at for at, column in enumerate(columns) if any(column) and at not in places.values()]
    blank = dict.fromkeys(layout.all_columns, "")
    rows = []
    comments = [
        EditableRow(blank | {layout.columns[0]: " ".join(title).strip()}) for title in sheet.above
    ]
    for number, (line, written) in enumerate(sheet.rows, 1):
        cells = blank | {name: columns[at][number] for name, at in places.items()}
        row = EditableRow(cells, tuple(columns[at][number] for at in added), line)
        if set(layout.needed) <= set(map(column_name, written)):
            continue  # the header, repeated
        if any(cells[name] for name in layout.verdicts):
            _check_version(path, row, layout)
            rows.append(row)
        else:
            comments.append(row)
    book = next((row.cells["book"] for row in rows if row.cells["book"]), "")
    return Table(path, book, rows, comments, [columns[at][0] for at in added])


def _check_version(path: Path, row: EditableRow, layout: Layout) -> None:
    version = row.cells["format"]
    if version.replace(",", ".").partition(".")[0] not in ("", str(layout.version)):
        raise AficionadosError(
            f"{path}, line {row.line} has the format {version}, and this version of aficionados "
            f"reads format {layout.version}. Upgrade it, or put the cell back if it was changed."
        )


def table_text(layout: Layout, book: str, rows: Iterable[EditableRow], earlier: Table) -> str:
    """Write rows as CSV, with all that the user had added to the earlier table."""
    stamp = {"book": book, "format": str(layout.version)}
    stamped = [row._replace(cells=row.cells | stamp) for row in rows]
    lines = [[*layout.all_columns, *earlier.added_columns]]
    for row in [*stamped, *earlier.comments]:
        blanks = [""] * (len(earlier.added_columns) - len(row.remarks))
        lines.append([*(row.cells[name] for name in layout.all_columns), *row.remarks, *blanks])
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(as_cell, line) for line in lines)
    # Without the mark, Excel does not take the file for UTF-8.
    return "\ufeff" + text.getvalue()


def joined_remarks(one: Remarks, other: Remarks) -> Remarks:
    """Combine the remarks of two rows that have become one."""
    pairs = zip_longest(one, other, fillvalue="")
    return tuple("; ".join(dict.fromkeys(filter(None, pair))) for pair in pairs)


def loose_words(text: str) -> list[str]:
    """Split a text into its runs of letters and digits, in one letter case."""
    return re.findall(r"[^\W_]+", normalize("NFC", text).casefold())


def loosely(cell: str) -> str:
    """Reduce a cell to its letters and digits, which neither we nor a spreadsheet change."""
    return "".join(loose_words(cell))
