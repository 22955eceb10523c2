"""Annotating many books, and keeping each one's result so that a stopped run resumes."""

import hashlib
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from aficionados.annotate.marking import Book, annotate_work
from aficionados.annotate.standoff import pack, unpack
from aficionados.core.records import Work
from aficionados.corpora import resources
from aficionados.plumbing.files import atomic_file, cache_dir
from aficionados.plumbing.parallel import run_jobs
from aficionados.plumbing.progress import progress

_PROCESSES = 2  # each needs half a gigabyte for a long novel
_WORTH_A_PROCESS = 5_000_000  # characters


def annotate_works(books: Iterable[Book], scheduler: str | None = None) -> Iterator[Work]:
    """Yield each book's work in order. `scheduler` is the address of a Dask cluster."""
    paths = [(book, _cached(book)) for book in books]
    missing = {path: book for book, path in paths if not path.is_file()}
    large = len(missing) > 1 and sum(len(b.novel) for b in missing.values()) > _WORTH_A_PROCESS
    fresh = run_jobs(
        _annotate_packed, list(missing.values()), scheduler, _PROCESSES if large else 1
    )
    for book, path in progress(paths, "Annotating", unit="work"):
        if missing.pop(path, None):
            with atomic_file(path) as scratch:
                scratch.write_bytes(next(fresh))
        yield unpack(path.read_bytes(), book.info, book.novel, book.page)


def _annotate_packed(book: Book) -> bytes:
    return pack(annotate_work(book))


def _cached(book: Book) -> Path:
    settings = (book.info.work_id, book.info.title, book.corrections, book.story_only)
    inputs = (_code(), settings, book.edits, book.novel, book.page)
    return cache_dir() / "annotate" / f"{hashlib.sha256(repr(inputs).encode()).hexdigest()}.xz"


@cache
def _code() -> str:
    """A hash of the code, tables and resources that decide the annotation."""
    package = Path(__file__).parents[1]
    digest = hashlib.sha256((resources.SPACY_MODEL.sha256 + resources.NLTK_DATA.sha256).encode())
    for folder in ("annotate", "text"):
        for path in sorted((package / folder).rglob("*")):
            if path.is_file() and path.suffix != ".pyc":
                digest.update(path.read_bytes())
    return digest.hexdigest()
