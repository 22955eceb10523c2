"""The maintainers' marks. They live outside the results, and lapse when a result changes."""

import datetime
import hashlib
from pathlib import Path
from typing import Literal

from pydantic import Field, ValidationError

from aficionados.benchmark.results.result import LIMIT_MB
from aficionados.leaderboard.folder import MARKS, RESULTS, is_row
from aficionados.plumbing.errors import AficionadosError, invalid
from aficionados.plumbing.files import read_text, write_text
from aficionados.plumbing.record import Record


class Mark(Record):
    """The maintainers' word that they ran one row, as its file then was."""

    sha256: str
    date: datetime.date
    difference: float | None = Field(
        description="The largest change of a score in a rerun. Null for the maintainers' own run."
    )


class Marks(Record):
    """A board's `marks.json`: the marks by their rows' file names."""

    format: Literal[1] = 1
    rows: dict[str, Mark] = Field(default={})

    def of(self, row: Path) -> Mark | None:
        """Give a row's mark, unless the row has changed since it was set."""
        mark = self.rows.get(row.name)
        return mark if mark and mark.sha256 == content_hash(row) else None


def content_hash(row: Path) -> str:
    """Hash a row's text. Its bytes would not do, since git may change line ends."""
    return hashlib.sha256(read_text(row, LIMIT_MB).encode()).hexdigest()


def read_marks(board: Path) -> Marks:
    """Read a board's marks. A board with no file of marks has none."""
    path = board / MARKS
    try:
        return Marks.model_validate_json(read_text(path, LIMIT_MB)) if path.exists() else Marks()
    except ValidationError as error:
        raise invalid(path, error) from error


def require_row(row: Path, board: Path) -> None:
    """Raise an error unless the file is one of the board's rows."""
    if not is_row(row, board):
        raise AficionadosError(f"Only a row in {board / RESULTS} can be marked, and {row} is none.")


def set_mark(row: Path, board: Path, difference: float | None = None) -> None:
    """Record that the maintainers ran the row or, given a `difference`, reran it."""
    require_row(row, board)
    mark = Mark(sha256=content_hash(row), date=datetime.date.today(), difference=difference)
    rows = dict(sorted((read_marks(board).rows | {row.name: mark}).items()))
    write_text(board / MARKS, Marks(rows=rows).model_dump_json(indent=1) + "\n")
