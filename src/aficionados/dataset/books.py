"""A user's own books, from plain-text files to a dataset that `evaluate` scores."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import NamedTuple

from aficionados.dataset.annotate import Book, annotate_works
from aficionados.dataset.annotate.marking import LISTED_ABOVE
from aficionados.dataset.header import LIMIT_MB, read_header
from aficionados.dataset.novels import marked_text, write_novels
from aficionados.dataset.protocols import Protocol
from aficionados.dataset.records import Entity, Work, WorkInfo
from aficionados.dataset.selection import matchings
from aficionados.dataset.tables import check_output
from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.files import read_text, sha256
from aficionados.plumbing.progress import notice

PAGE_SUFFIX = ".page.txt"
_NOT_PLAIN = re.compile(r"\x00|\A\s*(?:%PDF-|\{\\rtf|(?i:<!doctype html|<html))")


class Annotated(NamedTuple):
    """What was found in one file."""

    path: Path
    work_id: int
    sentences: int
    characters: int


def annotate_books(
    path: Path, output: Path, page: Path | None = None, scheduler: str | None = None
) -> list[Annotated]:
    """Annotate one book, or each book in a folder, and write them to `output` as a dataset."""
    check_output(output)
    files = _find_files(path, page)
    books = _number([_read_book(*pair) for pair in files.items()])
    works = dict(zip(files, annotate_works(books, scheduler), strict=True))
    _check_casts(works)
    extra_files = {}
    for file, work in works.items():
        folder = f"{work.info.work_id}-{file.stem}/" if len(works) > 1 else ""
        cast = [{"label": each.label, "aliases": each.aliases} for each in _cast(work)]
        extra_files[f"{folder}marked.txt"] = "".join(f"{marked_text(s)}\n" for s in work.novel)
        extra_files[f"{folder}characters.json"] = (
            json.dumps(cast, ensure_ascii=False, indent=2) + "\n"
        )
    write_novels(output, works.values(), "own_books", extra_files=extra_files)
    return [
        Annotated(file, work.info.work_id, len(work.novel), len(_cast(work)))
        for file, work in works.items()
    ]


def _find_files(path: Path, page: Path | None) -> dict[Path, Path | None]:
    """Each book with its page. In a folder, `NAME.page.txt` is the page of `NAME.txt`."""
    if not path.is_dir():
        return {path: page}
    if page:
        raise AficionadosError(
            f"--page goes with one book. In a folder, the page of NAME.txt is NAME{PAGE_SUFFIX}."
        )
    books, pages = [], {}
    for file in sorted(path.iterdir(), key=_natural_order):
        name = file.name.lower()
        if name.startswith((".", "~$")) or file.is_dir():
            continue
        if name.endswith(PAGE_SUFFIX):
            pages[name.removesuffix(PAGE_SUFFIX)] = file
        elif name.endswith(".txt"):
            books.append(file)
        else:
            notice(f"Skipping {file}, as only .txt files are read.")
    if not books:
        raise AficionadosError(f"{path} holds no .txt book. Its subfolders are not searched.")
    found = {book: pages.pop(book.stem.lower(), None) for book in books}
    if pages:
        stray = min(pages.values())
        raise AficionadosError(
            f"{stray} is the page of {stray.name[: -len(PAGE_SUFFIX)]}.txt, which is not there."
        )
    return found


def _natural_order(file: Path) -> tuple[str, str]:
    return re.sub(r"\d+", lambda number: number[0].zfill(12), file.name.lower()), file.name


def _read_plain(path: Path) -> str:
    text = read_text(path, LIMIT_MB)
    if _NOT_PLAIN.search(text):
        raise AficionadosError(f"{path} is not plain text. Save it as plain text, in UTF-8.")
    if not text.strip():
        raise AficionadosError(f"{path} is empty.")
    return text


def _read_book(path: Path, page: Path | None) -> Book:
    """A book whose `work_id` is its Gutenberg id, or 0."""
    novel = _read_plain(path)
    header = read_header(novel)
    # The standard protocol passes over a work flagged as copyrighted, and this one is to be scored.
    note = "The file's header claims copyright." if header.copyrighted else ""
    title = header.title or path.stem
    info = WorkInfo(header.work_id, title, header.author, "", sha256=sha256(path), note=note)
    if page is None:
        return Book(info, novel)
    text = _read_plain(page)
    return Book(replace(info, wikipedia_title=title, wikipedia_sha256=sha256(page)), novel, text)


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


def _cast(work: Work) -> list[Entity]:
    return [entity for entity in work.entities if entity.category == "proper"]


def _check_casts(works: dict[Path, Work]) -> None:
    """Refuse a dataset with nothing to rank, and name each book that adds nothing."""
    few = {
        file: f"{file} has too few characters. Ranking needs two who are each named more than "
        f"{LISTED_ABOVE} times, and its {len(work.novel):,} sentences have {len(_cast(work))}."
        for file, work in works.items()
        if len(_cast(work)) < 2
    }
    if len(few) == len(works):
        raise AficionadosError("\n".join(few.values()))
    for file, work in works.items():
        tested = {test.task for test in matchings(work, Protocol()) if test.category == "proper"}
        if file in few:
            notice(f"{few[file]} It is in the dataset, but will not be scored.")
        elif "doppelganger" not in tested:
            notice(f"{file}: no two characters appear in both halves, so none can be ranked.")
        elif work.info.wikipedia_title and "quality" not in tested:
            notice(f"{file}: its page names too few of its characters for the Quality test.")
