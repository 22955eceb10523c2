"""Reading, annotating and correcting each book, and writing them all as one dataset."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import NamedTuple

from aficionados.annotate import Book, annotate_works
from aficionados.books import cast_edits, cast_table
from aficionados.books.cast_table import CastTable, cast_table_text
from aficionados.books.checks import cast_of, check_casts, check_text
from aficionados.books.earlier import match_tables, read_earlier
from aficionados.books.reading import page as reading_page
from aficionados.books.reading.outline import outline
from aficionados.books.shelf import BookFiles, find_books
from aficionados.core.records import Work, WorkInfo
from aficionados.dataset.novels import marked_text, write_novels
from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.files import sha256
from aficionados.plumbing.progress import notice, progress
from aficionados.text.formats.edition import Edition
from aficionados.text.formats.plain import read_plain
from aficionados.text.formats.readers import read_edition
from aficionados.text.header import read_header


class Annotated(NamedTuple):
    """What was found in one book."""

    path: Path
    work_id: int
    sentences: int
    characters: int


def annotate_books(
    path: Path,
    output: Path,
    page: Path | None = None,
    scheduler: str | None = None,
    one_book: bool = False,
) -> list[Annotated]:
    """Annotate one book, or each book in a folder, and write them to `output` as a dataset.

    With `one_book`, a folder's files are chapters. Edits to a `cast.csv` in `output` are applied.
    """
    path, output, page = Path(path), Path(output), Path(page) if page else None
    earlier = read_earlier(output)
    shelf = find_books(path, page, one_book)
    editions = [read_edition(each.files) for each in progress(shelf, "Reading", unit="book")]
    books = _number([_book(*pair) for pair in zip(shelf, editions, strict=True)])
    places = match_tables([each.name for each in shelf], earlier)
    works, texts, reports = {}, dict[str, str](), []
    uncorrected = annotate_works(books, scheduler)
    for files, edition, book, work in zip(shelf, editions, books, uncorrected, strict=True):
        folder = f"{book.info.work_id}-{files.path.stem}/" if len(shelf) > 1 else ""
        place = places.get(files.name)
        old = earlier[place].rows if place else []
        work, rows = _correct(book, work, old, output / (place or cast_table.FILE))
        parts = outline(work.novel, edition)
        own = _plain_files(work, edition, files) | {
            cast_table.FILE: cast_table_text(CastTable(files.name, rows)),
            reading_page.FILE: reading_page.render(work, parts, correctable=True),
        }
        texts |= {folder + name: text for name, text in own.items()}
        works[files.path] = _with_file_offsets(work, edition) if files.path.is_file() else work
        reports.append(
            f"{files.name}: left out {reading_page.share_left_out(work, parts)}. "
            f"See what, and the cast, in {output / folder / reading_page.FILE}."
        )
    check_casts(works)
    texts |= _set_aside([t for place, t in earlier.items() if place not in places.values()], output)
    if read_earlier(output) != earlier:
        raise AficionadosError(f"A cast table in {output} was saved during the run. Run it again.")
    write_novels(output, works.values(), "own_books", extra_files=texts)
    notice("\n".join(reports))
    return [
        Annotated(file, work.info.work_id, len(work.novel), len(cast_of(work)))
        for file, work in works.items()
    ]


def _book(files: BookFiles, edition: Edition) -> Book:
    """A book whose `work_id` is its Gutenberg id, or 0."""
    check_text(edition.text, files.path)
    header = read_header("" if edition.story_only else edition.text)
    # The standard protocol passes over a work flagged as copyrighted, and this one is to be scored.
    note = "The file's header claims copyright." if header.copyrighted else ""
    title = edition.title or (files.name if files.path.is_dir() else files.path.stem)
    title = title.removesuffix(".tei")
    digest, *more = map(sha256, files.files)
    if more:
        digest = hashlib.sha256("".join([digest, *more]).encode()).hexdigest()
    info = WorkInfo(header.work_id, title, edition.author, "", sha256=digest, note=note)
    book = Book(info, edition.text, story_only=edition.story_only)
    if files.page is None:
        return book
    text = read_plain(files.page)
    info = replace(info, wikipedia_title=title, wikipedia_sha256=sha256(files.page))
    return replace(book, info=info, page=text)


def _number(books: Sequence[Book]) -> list[Book]:
    """Number from 1 each book with no Gutenberg id, and any second copy of one."""
    unclaimed = {book.info.work_id for book in books} - {0}
    taken = frozenset(unclaimed)
    free = (number for number in count(1) if number not in taken)
    numbered = []
    for book in books:
        work_id = book.info.work_id if book.info.work_id in unclaimed else next(free)
        unclaimed.discard(work_id)
        numbered.append(replace(book, info=replace(book.info, work_id=work_id)))
    return numbered


def _correct(
    book: Book, work: Work, old: Sequence[cast_table.CastRow], table: Path
) -> tuple[Work, list[cast_table.CastRow]]:
    """Annotate again with the user's edits, which is quick since the tagger's work is cached."""
    rows = cast_edits.merge_rows(cast_edits.found_names(work), old, str(table))
    if edits := cast_edits.edits_in(rows):
        notice(f"{table}: applying the edits in {len(edits):,} of its rows.")
        (work,) = annotate_works([replace(book, edits=edits)])
    corrected = cast_edits.found_names(work)
    for problem in cast_edits.problems(rows, old, corrected):
        notice(f"{table}: {problem}")
    return work, cast_edits.with_counts(rows, corrected)


def _plain_files(work: Work, edition: Edition, files: BookFiles) -> dict[str, str]:
    cast = [{"label": each.label, "aliases": each.aliases} for each in cast_of(work)]
    texts = {
        "marked.txt": "".join(f"{marked_text(sentence)}\n" for sentence in work.novel),
        "characters.json": json.dumps(cast, ensure_ascii=False, indent=2) + "\n",
    }
    offsets_are_the_files = edition.revision is not None and files.path.is_file()
    return texts if offsets_are_the_files else texts | {"text.txt": edition.text}


def _with_file_offsets(work: Work, edition: Edition) -> Work:
    if edition.revision is None:
        return work
    spans = (edition.revision.original_span(s.start, s.end) for s in work.novel)
    novel = [s._replace(start=a, end=b) for s, (a, b) in zip(work.novel, spans, strict=True)]
    return replace(work, novel=novel)


def _set_aside(tables: Sequence[CastTable], output: Path) -> dict[str, str]:
    """Keep the edited table of a book that is not in this run, for the day that it comes back."""
    texts = {}
    for number, table in enumerate((table for table in tables if table.holds_users_work), 1):
        place = f"unused/{number}/{cast_table.FILE}"
        texts[place] = cast_table_text(table)
        notice(
            f"The edits for {table.book or 'a book'} cannot apply, as no book has that name now. "
            f"They are kept in {output / place}. If it was renamed, change the column `book` there."
        )
    return texts
