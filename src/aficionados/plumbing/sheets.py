"""Tables as people save them from a spreadsheet."""

import csv
import io
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.files import read_text

LIMIT_MB = 50
HEADER_WITHIN = 100  # lines


def read_sheet(path: Path, columns: Sequence[str]) -> list[tuple[int, dict[str, str]]]:
    """Return the line number and the stripped cells, by column name, of each row that has any.

    The header is the first row that names all of `columns`, in any letter case, with tabs,
    commas, semicolons or bars between them. A cell missing from a short row reads as empty.
    """
    text = read_text(path, LIMIT_MB)
    lines = io.StringIO(text)
    try:
        for number, line in enumerate(islice(lines, HEADER_WITHIN), 1):
            for separator in "\t,;|":
                row = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
                header = ["_".join(cell.lower().replace("-", " ").split()) for cell in row]
                if set(columns) <= set(header):
                    # Strict, or a quote left open would swallow the rows below it.
                    rows = csv.reader(
                        lines, delimiter=separator, skipinitialspace=True, strict=True
                    )
                    return _body(path, header, [(number + rows.line_num, row) for row in rows])
    except csv.Error as error:
        raise AficionadosError(
            f"{path} is not a readable table: {error}. Check its quotes."
        ) from error
    raise AficionadosError(f"{path} has no header row with the columns {', '.join(columns)}.")


def _body(
    path: Path, header: list[str], rows: list[tuple[int, list[str]]]
) -> list[tuple[int, dict[str, str]]]:
    if twice := [name for name in header if name and header.count(name) > 1]:
        raise AficionadosError(f"{path} has two columns named {twice[0]}.")
    body = []
    for line, row in rows:
        cells = [cell.strip() for cell in row] + [""] * (len(header) - len(row))
        if any(cells[len(header) :]):
            raise AficionadosError(
                f"{path}, line {line} has more cells than the header. "
                "Put quotes around a cell that holds the separator."
            )
        if any(cells):
            body.append((line, dict(zip(header, cells, strict=False))))
    return body
