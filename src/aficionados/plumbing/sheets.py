"""Reading tables as people save them from a spreadsheet."""

import csv
import io
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.files import read_text

LIMIT_MB = 50
HEADER_WITHIN = 100  # lines


class Sheet(NamedTuple):
    """All the cells of a table, without the spaces around them.

    Attributes:
        above: The rows above the header, such as a title.
        header: The header's cells, as they are written.
        rows: The line number and the cells of each row below the header that has any.
    """

    above: list[list[str]]
    header: list[str]
    rows: list[tuple[int, list[str]]]


def column_name(title: str) -> str:
    """Give the name by which a column is known: "Work ID" is `work_id`."""
    return "_".join(title.lower().replace("-", " ").split())


def read_cells(path: Path, columns: Sequence[str]) -> Sheet:
    """Read a table whose cells are divided by tabs, commas, semicolons or bars.

    Args:
        path: A UTF-8 file.
        columns: The header is the first row that has all of these names, in any letter case.

    Raises:
        AficionadosError: There is no such header, rows of the table stand above it, or a quotation
            mark is left open.
    """
    lines = io.StringIO(read_text(path, LIMIT_MB))
    above: list[str] = []
    try:
        for line in islice(lines, HEADER_WITHIN):
            for separator in "\t,;|":
                (header,) = _cells([line], separator)
                if set(columns) <= set(map(column_name, header)):
                    # Strict, or a quote left open would swallow the rows below it.
                    body = csv.reader(
                        lines, delimiter=separator, skipinitialspace=True, strict=True
                    )
                    first = len(above) + 1
                    rows = [(first + body.line_num, [c.strip() for c in row]) for row in body]
                    titles = [row for row in _cells(above, separator) if any(row)]
                    _refuse_rows_above(header, titles, path)
                    return Sheet(titles, header, [(n, row) for n, row in rows if any(row)])
            above.append(line)
    except csv.Error as error:
        raise AficionadosError(
            f"{path} is not a readable table: {error}. Check its quotes."
        ) from error
    raise AficionadosError(f"{path} has no header row with the columns {', '.join(columns)}.")


def read_sheet(path: Path, columns: Sequence[str]) -> list[tuple[int, dict[str, str]]]:
    """Read a table as `read_cells` does, and give each row's cells by their column's name.

    Returns:
        Each row's line number and cells. A cell that is missing from a short row is empty.

    Raises:
        AficionadosError: Also if two columns have one name, or a row is longer than the header.
    """
    sheet = read_cells(path, columns)
    names = [column_name(title) for title in sheet.header]
    if twice := [name for name in names if name and names.count(name) > 1]:
        raise AficionadosError(f"{path} has two columns named {twice[0]}.")
    body = []
    for line, cells in sheet.rows:
        if any(cells[len(names) :]):
            raise AficionadosError(
                f"{path}, line {line} has more cells than the header. "
                "Put quotes around a cell that holds the separator."
            )
        body.append((line, dict(zip(names, cells + [""] * len(names), strict=False))))
    return body


def _refuse_rows_above(header: Sequence[str], above: Sequence[list[str]], path: Path) -> None:
    """Refuse a table whose header was sorted in among its rows, some of which would be lost."""
    for cells in above:
        filled = list(filter(None, cells))
        is_a_title = len(filled) < 2 or (cells[0] and 2 * len(filled) <= len(cells))
        if len(cells) == len(header) and not is_a_title:
            raise AficionadosError(
                f"{path} has a row above its header: {', '.join(filled)[:80]!r}. "
                "If the header was sorted with the rows, move it back to the top."
            )


def _cells(lines: Sequence[str], separator: str) -> list[list[str]]:
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    return [[cell.strip() for cell in row] for row in rows]
