"""Reading, annotating and correcting each book, and writing them all as one dataset."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import NamedTuple

from aficionados.annotate import Book, annotate_works
from aficionados.books import cast_table, section_table
from aficionados.books.cast_edits import correct_cast
from aficionados.books.checks import cast_of, check_casts, checked_language, read_book
from aficionados.books.earlier import (
    RECORD,
    BookRecord,
    Earlier,
    claim_output,
    digest,
    match_tables,
    plain_files,
    read_earlier,
    samples,
)
from aficionados.books.editable import EditableRow, table_text
from aficionados.books.marked import annotate_marked
from aficionados.books.reading import page as reading_page
from aficionados.books.reading.outline import outline
from aficionados.books.section_table import SectionRow, choose_sections
from aficionados.books.shelf import BookFiles, find_books
from aficionados.core.records import Work, WorkInfo
from aficionados.dataset.novels import write_novels
from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.files import read_text, sha256
from aficionados.plumbing.progress import notice, progress
from aficionados.text.blocks import with_choices
from aficionados.text.formats.edition import Document, Edition, FileOffsets, assemble
from aficionados.text.formats.plain import read_plain

_PIECES_REPORTED = 3


class Annotated(NamedTuple):
    """What `annotate_books` found in one book: its id, and how many sentences and characters."""

    path: Path
    work_id: int
    sentences: int
    characters: int


@dataclass(frozen=True)
class _Prepared:
    """One book with the user's choice of sections, ready for the annotator."""

    files: BookFiles
    folder: str  # of its files, within the output folder
    earlier: Earlier
    sections: list[SectionRow]
    orphans: list[EditableRow]  # the user's remarks on sections that are gone
    edition: Edition
    offsets: FileOffsets | None  # for a book that is one plain-text file
    book: Book


def annotate_books(
    path: Path,
    output: Path,
    page: Path | None = None,
    scheduler: str | None = None,
    one_book: bool = False,
    language: str | None = None,
    marked: bool = False,
) -> list[Annotated]:
    """Make a dataset of your own books, with their characters and common nouns marked.

    Edits to a `cast.csv` or `sections.csv` that an earlier run left in `output` are applied.

    Args:
        path: A book in plain text, TEI, EPUB, HTML or Markdown, or a folder of them.
        output: The folder to write. It must be new, empty, or an earlier run's.
        page: A plain text about the book, for the Quality test.
        scheduler: The address of a Dask cluster to spread the books over.
        one_book: Take the folder's files for the chapters of one book.
        language: The books' language: "en", "fr", "de", "es" or "pt". By default it is the one
            that each book states, or else English.
        marked: Take the characters from `$name$` marks in the text, which may be in any language.

    Returns:
        What was found in each book.

    Raises:
        AficionadosError: A book cannot be read, is in another language than was assumed, or has
            too few characters, or an edit cannot be applied. Nothing is written.
    """
    path, output, page = Path(path), Path(output), Path(page) if page else None
    language = checked_language(language, marked)
    claim = claim_output(output)
    earlier = read_earlier(output)
    prepared = _prepare(find_books(path, page, one_book), earlier, output, language, marked)

    def annotate(books: Iterable[Book], cluster: str | None = None) -> Iterator[Work]:
        return map(annotate_marked, books) if marked else annotate_works(books, cluster)

    works, texts, reports = {}, dict[str, str](), []
    for each, found in zip(prepared, annotate([p.book for p in prepared], scheduler), strict=True):
        work, own_files, report = _finish(each, found, annotate)
        works[each.files.path] = work
        texts |= {each.folder + name: text for name, text in own_files.items()}
        shown = output / each.folder / reading_page.FILE
        reports.append(f"{each.files.name}: {report}\nSee the sections, and the cast, in {shown}.")
    check_casts(works)
    in_use = [each.earlier for each in prepared]
    unused = [tables for tables in earlier if tables not in in_use and tables.holds_users_work]
    for number, tables in enumerate(unused, 1):
        texts |= {f"unused/{number}/{name}": text for name, text in _as_saved(tables).items()}
        reports.append(
            f"The edits for {tables.book or 'a book'} belong to no book of this run. They are kept "
            f"in {output / 'unused' / str(number)}, and apply again when that book returns."
        )
    if read_earlier(output) != earlier:
        raise AficionadosError(f"A table in {output} was saved during the run. Run it again.")
    write_novels(claim, works.values(), "own_books", extra_files=texts)
    notice("\n".join(reports))
    return [
        Annotated(file, work.info.work_id, len(work.novel), len(cast_of(work)))
        for file, work in works.items()
    ]


def _prepare(
    shelf: Sequence[BookFiles],
    earlier: Sequence[Earlier],
    output: Path,
    language: str | None,
    marked: bool,
) -> list[_Prepared]:
    """Read each book, find its tables, and apply the user's choice of sections."""
    documents = [
        read_book(each, language, marked) for each in progress(shelf, "Reading", unit="book")
    ]
    infos = list(map(_info, shelf, documents, _work_ids(documents)))
    matched = match_tables(
        [(f.name, i.sha256, d) for f, i, d in zip(shelf, infos, documents, strict=True)], earlier
    )
    prepared = []
    for index, (files, document, info) in enumerate(zip(shelf, documents, infos, strict=True)):
        folder = f"{info.work_id}-{files.path.stem}/" if len(shelf) > 1 else ""
        tables = matched.get(index) or Earlier.none(output / folder)
        rows, orphans = choose_sections(
            document.blocks, tables.sections, set(tables.record.sections)
        )
        if choices := section_table.choices(rows):
            notice(f"{tables.sections.path}: applying the edits in {len(choices):,} of its rows.")
        blocks = with_choices(document.blocks, choices)
        edition = assemble(replace(document, blocks=blocks))
        offsets = None
        if document.revision and files.path.is_file():
            offsets = FileOffsets(blocks, edition, document.revision)
        book = Book(
            info, edition.text, read_plain(files.page) if files.page else "", story_only=True
        )
        prepared.append(_Prepared(files, folder, tables, rows, orphans, edition, offsets, book))
    return prepared


def _work_ids(documents: Sequence[Document]) -> Iterator[int]:
    """Yield each book's Gutenberg id. Other books, and second copies, count from 1."""
    unclaimed = {document.work_id for document in documents} - {0}
    taken = frozenset(unclaimed)
    free = (number for number in count(1) if number not in taken)
    for document in documents:
        yield document.work_id if document.work_id in unclaimed else next(free)
        unclaimed.discard(document.work_id)


def _info(files: BookFiles, document: Document, work_id: int) -> WorkInfo:
    title = document.title or (files.name if files.path.is_dir() else files.path.stem)
    title = title.removesuffix(".tei")
    hashed, *more = map(sha256, files.files)
    if more:
        hashed = hashlib.sha256("".join([hashed, *more]).encode()).hexdigest()
    # The standard protocol passes over a work flagged as copyrighted, and this one is to be scored.
    note = "The file's header claims copyright." if document.is_copyrighted else ""
    info = WorkInfo(
        work_id, title, document.author, "", sha256=hashed, note=note, language=document.language
    )
    if files.page is None:
        return info
    return replace(
        info,
        wikipedia_title=title,
        wikipedia_language=document.language,
        wikipedia_sha256=sha256(files.page),
    )


def _finish(
    each: _Prepared, work: Work, annotate: Callable[[list[Book]], Iterator[Work]]
) -> tuple[Work, dict[str, str], str]:
    """Correct a book's cast. Return its work, its files by name, and what to tell the user."""
    earlier, name = each.earlier, each.files.name
    # Annotating again is quick, since the tagger's work is cached.
    work, cast = correct_cast(
        work,
        earlier.cast,
        set(earlier.record.cast),
        lambda edits: next(annotate([replace(each.book, edits=edits)])),
    )
    sections = [row.as_row() for row in each.sections] + each.orphans
    texts = plain_files(work) | ({} if each.offsets else {"text.txt": each.edition.text})
    record = BookRecord(
        book=name,
        sha256=work.info.sha256,
        samples=samples(each.edition.text),
        cast=[row.key for row in cast],
        sections=list(map(section_table.key_of, sections)),
        digests={file: digest(text) for file, text in texts.items()},
    )
    parts = outline(work.novel, each.edition, each.sections)
    texts |= {
        RECORD: record.model_dump_json(indent=1) + "\n",
        cast_table.LAYOUT.file: table_text(
            cast_table.LAYOUT, name, (row.as_row() for row in cast), earlier.cast
        ),
        section_table.LAYOUT.file: table_text(
            section_table.LAYOUT, name, sections, earlier.sections
        ),
        reading_page.FILE: reading_page.render(work, parts, each.sections),
    }
    report = f"left out {reading_page.share_left_out(work, parts)}.{_largest(each.sections)}"
    if each.offsets:
        spans = (each.offsets.span(sentence.start, sentence.end) for sentence in work.novel)
        novel = [s._replace(start=a, end=b) for s, (a, b) in zip(work.novel, spans, strict=True)]
        work = replace(work, novel=novel)
    return work, texts, report


def _largest(sections: Sequence[SectionRow]) -> str:
    """Describe the largest sections that were left out, a line each."""
    dropped = sorted((row for row in sections if not row.keep), key=lambda row: -row.words)
    lines = [
        f"\n  section {row.number}, {row.words:,} words, {row.verdict}: {row.title or row.begins}"
        for row in dropped[:_PIECES_REPORTED]
    ]
    return " The largest pieces:" + "".join(lines) if lines else ""


def _as_saved(tables: Earlier) -> dict[str, str]:
    """Give a book's tables just as the user saved them, and their record."""
    paths = [table.path for table in (tables.cast, tables.sections) if table.path.is_file()]
    texts = {path.name: "\ufeff" + read_text(path) for path in paths}
    return texts | {RECORD: tables.record.model_dump_json(indent=1) + "\n"}
