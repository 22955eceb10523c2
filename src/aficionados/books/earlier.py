"""What an earlier run left in the output folder, and what the user has done to it since."""

import json
from collections.abc import Sequence
from pathlib import Path, PurePath

from aficionados.books.cast_table import FILE, CastTable, read_cast_table
from aficionados.dataset.tables import MANIFEST, check_output, read_manifest, read_table
from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.escaping import as_cell
from aficionados.plumbing.files import files_in, read_text

_LOCKS = (".~lock.", "~$")  # LibreOffice's and Excel's
_WORKBOOKS = (".xlsx", ".xls", ".ods", ".numbers")


def read_earlier(output: Path) -> dict[str, CastTable]:
    """The cast tables by their place. Refuses a folder in which other work would be lost."""
    for file in (output / name for name in (files_in(output) if output.is_dir() else ())):
        if file.name.startswith(_LOCKS) and "cast" in file.name:
            raise AficionadosError(
                f"A cast table is open in a spreadsheet, as {file} shows. Save it and close it."
            )
        if file.stem == "cast" and file.suffix in _WORKBOOKS:
            raise AficionadosError(
                f"{file} is not read. Save it as {FILE} (CSV, UTF-8), and move it out of {output}."
            )
    check_output(output)
    ours = read_manifest(output).files if (output / MANIFEST).is_file() else []
    present = [name for name in ours if (output / name).is_file()]
    for file in (output / name for name in present):
        if file.name in ("characters.json", "marked.txt") and _was_edited(output, file):
            raise AficionadosError(
                f"{file} was edited, but it is only written, never read, so the edit would be "
                f"lost. Move it out of {output}, then make corrections in {FILE}."
            )
    return {name: read_cast_table(output / name) for name in present if PurePath(name).name == FILE}


def _was_edited(output: Path, file: Path) -> bool:
    """Whether a file differs from the Parquet tables, which were written with it."""
    work_id = None if file.parent == output else int(file.parent.name.partition("-")[0])
    is_cast = file.name == "characters.json"
    try:
        columns = None if is_cast else ["source", "marked"]
        config = "entities" if is_cast else "sentences"
        rows = read_table(output, config, columns=columns, work_id=work_id).to_pylist()
    except AficionadosError:
        return False  # a damaged dataset must stay replaceable
    if not is_cast:
        marked = [row["marked"] for row in rows if row["source"] == "novel"]
        return read_text(file).split() != " ".join(marked).split()
    written = [
        {"label": r["label"], "aliases": dict(zip(r["aliases"], r["alias_counts"], strict=True))}
        for r in rows
        if r["category"] == "proper"
    ]
    try:
        return json.loads(read_text(file)) != written
    except json.JSONDecodeError:
        return True


def match_tables(names: Sequence[str], tables: dict[str, CastTable]) -> dict[str, str]:
    """The place of each book's table. A book keeps it when its number or its format changes."""
    places: dict[str, str] = {}
    for key in (str, lambda name: PurePath(name).stem.lower()):
        free = {
            key(table.book or PurePath(place).parent.name.partition("-")[2]): place
            for place, table in tables.items()
            if place not in places.values()
        }
        for name in names:
            if name not in places and (place := free.pop(key(as_cell(name)), None)):
                places[name] = place
    # A lone book in the folder of a lone book is taken to be that book under a new name.
    if len(names) == 1 and not places and FILE in tables:
        places[names[0]] = FILE
    return places
