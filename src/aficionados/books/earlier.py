"""What an earlier run left in the output folder, and what the user has done to it since."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import Literal

from pydantic import BaseModel, ValidationError

from aficionados.books import cast_table, section_table
from aficionados.books.cast_edits import found_names
from aficionados.books.cast_table import CastRow, cast_rows
from aficionados.books.checks import cast_of
from aficionados.books.editable import Table, loosely, read_table
from aficionados.core.records import Work
from aficionados.dataset.novels import marked_text, read_infos, read_works
from aficionados.dataset.tables import MANIFEST, read_manifest
from aficionados.plumbing.errors import AficionadosError, invalid
from aficionados.plumbing.escaping import as_cell
from aficionados.plumbing.files import OutputFolder, claim_folder, files_in, read_text
from aficionados.text.formats.edition import Document

RECORD = "as_found.json"
TABLES = (cast_table.LAYOUT.file, section_table.LAYOUT.file)
_LOCKS = (".~lock.", "~$")  # LibreOffice's and Excel's
_WORKBOOKS = (".xlsx", ".xls", ".ods", ".numbers")
_SAMPLES = 40
_SAMPLE_LENGTH = 60  # letters
_SHORTEST_SAMPLE = 20
_LEAST_SHARED = 0.2  # of the samples, in a revised text that is still the same book


class BookRecord(BaseModel):
    """What `annotate` wrote for one book, by which the next run tells the user's work from its own.

    Attributes:
        format: The version of this file's format.
        book: The name of the book's file.
        sha256: The hash of that file.
        samples: The letters of some lines from all through the story.
        cast: The key of each row of the cast table.
        sections: The key of each row of the table of sections.
        digests: The `digest` of each file that is written and never read, by its name.
    """

    format: Literal[1] = 1
    book: str = ""
    sha256: str = ""
    samples: list[str] = []
    cast: list[str] = []
    sections: list[str] = []
    digests: dict[str, str] = {}


@dataclass(frozen=True)
class Earlier:
    """One book's two tables as the user left them, with the record of how they were written."""

    cast: Table
    sections: Table
    record: BookRecord

    @classmethod
    def none(cls, folder: Path) -> "Earlier":
        """Stand for a book that has no tables yet."""
        return cls(Table(folder / TABLES[0]), Table(folder / TABLES[1]), BookRecord())

    @property
    def book(self) -> str:
        """The name of the book's file. The user may have changed it in either table."""
        named = [table.book for table in (self.cast, self.sections) if table.book]
        changed = [name for name in named if loosely(name) != loosely(self.record.book)]
        return next(iter(changed), as_cell(self.record.book))

    def fits(self, document: Document) -> bool:
        """Tell whether a book has the text that the tables were made for, or a revision of it."""
        letters = loosely(" ".join(block.text for block in document.blocks))
        telling = _telling(self.record.samples)
        return sum(sample in letters for sample in telling) >= _LEAST_SHARED * len(telling)

    @property
    def holds_users_work(self) -> bool:
        """Whether either table has an edit or a remark."""
        sections = set(self.record.sections)
        return (
            self.cast.has_additions
            or self.sections.has_additions
            or any(row.is_edited for row in cast_rows(self.cast, set(self.record.cast)))
            or any(section_table.may_be_edited(row, sections) for row in self.sections.rows)
        )


def claim_output(output: Path) -> OutputFolder:
    """Claim the output folder, which may hold only an earlier run's files and the user's tables."""
    present = files_in(output) if output.is_dir() else []
    for file in (output / name for name in present):
        if file.name.startswith(_LOCKS) and any(name[2:] in file.name for name in TABLES):
            raise AficionadosError(
                f"A table is open in a spreadsheet, as {file} shows. Save it and close it."
            )
        if f"{file.stem}.csv" in TABLES and file.suffix in _WORKBOOKS:
            raise AficionadosError(
                f"{file} is not read. Save it as {file.stem}.csv (CSV, UTF-8), and move it out of "
                f"{output}."
            )
    manifest = read_manifest(output) if (output / MANIFEST).is_file() else None
    if manifest and manifest.name != "own_books":
        raise AficionadosError(
            f"{output} holds the dataset {manifest.name}, which would be lost. Name a new folder."
        )
    tables = [name for name in present if PurePath(name).name in (*TABLES, RECORD)]
    return claim_folder(output, "a dataset", ours=[*(manifest.files if manifest else ()), *tables])


def read_earlier(output: Path) -> list[Earlier]:
    """Read each book's tables in an output folder.

    Raises:
        AficionadosError: A table is unreadable, or the user has edited a file that is never read.
    """
    present = [output / name for name in files_in(output)] if output.is_dir() else []
    found = []
    for folder in sorted({file.parent for file in present if file.name in (*TABLES, "marked.txt")}):
        cast = read_table(folder / TABLES[0], cast_table.LAYOUT)
        record = _read_record(folder) or _rebuilt_record(output, folder, cast)
        for name, written in record.digests.items():
            if folder / name in present and digest(read_text(folder / name)) != written:
                raise AficionadosError(
                    f"{folder / name} was edited, but it is only written, never read, so the edit "
                    f"would be lost. Move it out of {output}, then make corrections in "
                    f"{' or '.join(TABLES)}."
                )
        found.append(Earlier(cast, read_table(folder / TABLES[1], section_table.LAYOUT), record))
    return found


def _read_record(folder: Path) -> BookRecord | None:
    if not (folder / RECORD).is_file():
        return None
    try:
        return BookRecord.model_validate_json(read_text(folder / RECORD))
    except ValidationError as error:
        raise invalid(folder / RECORD, error) from error


def _rebuilt_record(output: Path, folder: Path, cast: Table) -> BookRecord:
    """Work out the record of a folder that version 0.1 wrote, from its Parquet tables."""
    book = cast.book
    if output not in (folder, folder.parent):  # a table that was set aside, and so is trusted
        names = [(row.cells["name"], row.cells["found_as"]) for row in cast.rows]
        return BookRecord(book=book, cast=[CastRow(name, "", label).key for name, label in names])
    number, _, stem = folder.name.partition("-")
    try:
        infos = [i for i in read_infos(output) if folder == output or str(i.work_id) == number]
        (work,) = read_works(output, infos)
    except (AficionadosError, ValueError):  # a damaged dataset must stay replaceable
        return BookRecord(book=book)
    return BookRecord(
        book=book or ("" if folder == output else stem),
        sha256=work.info.sha256,
        samples=samples("\n".join(sentence.text for sentence in work.novel)),
        cast=[CastRow(name.wording, "", name.label).key for name in found_names(work)],
        digests={name: digest(text) for name, text in plain_files(work).items()},
    )


def plain_files(work: Work) -> dict[str, str]:
    """Give the text of `marked.txt` and `characters.json`, by their names."""
    cast = [{"label": each.label, "aliases": each.aliases} for each in cast_of(work)]
    return {
        "marked.txt": "".join(f"{marked_text(sentence)}\n" for sentence in work.novel),
        "characters.json": json.dumps(cast, ensure_ascii=False, indent=2) + "\n",
    }


def digest(text: str) -> str:
    """Hash a text without its white space, which an editor may change unasked."""
    return hashlib.sha256("".join(text.split()).encode()).hexdigest()


def samples(story: str) -> list[str]:
    """Take the letters of evenly spread lines of a story, by which it is known once revised."""
    lines = _telling(list(filter(None, story.splitlines())))
    return [loosely(line)[:_SAMPLE_LENGTH] for line in lines[:: len(lines) // _SAMPLES + 1]]


def _telling(lines: list[str]) -> list[str]:
    """Pass over lines as short as "Yes.", which any book may have."""
    return [line for line in lines if len(line) >= _SHORTEST_SAMPLE] or lines


def match_tables(
    books: Sequence[tuple[str, str, Document]], earlier: Sequence[Earlier]
) -> dict[int, Earlier]:
    """Find each book's own tables. They follow it if it is revised, renamed or converted.

    Args:
        books: Each book's file name, the hash of that file, and its text.
        earlier: The tables in the output folder.

    Returns:
        The tables, by the index of their book.
    """

    def by_name(tables: Earlier, name: str, sha256: str, document: Document) -> bool:
        is_named = as_cell(tables.record.book) == as_cell(name) if tables.book else len(books) == 1
        return is_named and (tables.record.sha256 == sha256 or tables.fits(document))

    def by_hash(tables: Earlier, name: str, sha256: str, document: Document) -> bool:
        return tables.record.sha256 == sha256

    def by_new_name(tables: Earlier, name: str, sha256: str, document: Document) -> bool:
        return tables.book == as_cell(name) and loosely(name) != loosely(tables.record.book)

    def as_a_copy(tables: Earlier, name: str, sha256: str, document: Document) -> bool:
        return by_new_name(tables, name, sha256, document) and tables.fits(document)

    def by_stem(tables: Earlier, name: str, sha256: str, document: Document) -> bool:
        stems = {loosely(PurePath(each).stem) for each in (tables.book, tables.record.book)}
        return loosely(PurePath(name).stem) in stems and tables.fits(document)

    matched: dict[int, Earlier] = {}
    free = list(earlier)
    # Replace All may have changed the column `book`, so it alone takes no table from its own book.
    for is_own in (as_a_copy, by_name, by_hash, by_stem, by_new_name):
        for index, book in enumerate(books):
            if index not in matched and (own := next((t for t in free if is_own(t, *book)), None)):
                matched[index] = own
                free.remove(own)
    return matched
