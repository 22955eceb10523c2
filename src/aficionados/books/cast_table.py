"""`cast.csv`, the table in which a user corrects a book's cast. A row is one wording of a name."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from aficionados.annotate.recasting import as_label
from aficionados.books.editable import EditableRow, Layout, Remarks, Table, loosely

LAYOUT = Layout(
    file="cast.csv",
    version=1,
    columns=("name", "character", "mentions", "found_as"),
    needed=("name", "character", "found_as"),
    verdicts=("character", "found_as"),
)
_OVERWRITTEN = "?"  # in place of a `found_as` that the user has changed


@dataclass(frozen=True)
class CastRow:
    """One wording of a name, and the character to whom it belongs.

    Attributes:
        name: The wording.
        character: The label that it is to have, `minor` or `not a person`.
        found_as: The label that the rules gave it. A `character` that differs is the user's.
        mentions: How often the story has it.
        remarks: Its cells in the user's own columns.
        line: Its line in the user's table, or 0 if it is new.
    """

    name: str
    character: str
    found_as: str
    mentions: int = 0
    remarks: Remarks = ()
    line: int = 0

    @property
    def is_edited(self) -> bool:
        """Whether the user has changed or added the row."""
        return as_label(self.character) != as_label(self.found_as)

    @property
    def key(self) -> str:
        """What the rules said in this row, for the record of what was written."""
        return f"{loosely(self.name)} {as_label(self.found_as)}"

    def as_row(self) -> EditableRow:
        """Give the row's cells."""
        cells = (self.name, self.character, str(self.mentions), self.found_as)
        return EditableRow(dict(zip(LAYOUT.columns, cells, strict=True)), self.remarks)


def cast_rows(table: Table, written: Collection[str]) -> list[CastRow]:
    """Read a cast table's rows.

    Args:
        table: The user's table.
        written: The `key` of each row as it was last written. Replace All changes `found_as` along
            with `character`, and only this record shows that such a row is an edit.
    """
    rows = []
    for cells, remarks, line in table.rows:
        name = " ".join(cells["name"].split())
        row = CastRow(name, cells["character"], cells["found_as"], 0, remarks, line)
        is_overwritten = not row.is_edited and row.key not in written
        rows.append(replace(row, found_as=_OVERWRITTEN) if is_overwritten else row)
    return rows
