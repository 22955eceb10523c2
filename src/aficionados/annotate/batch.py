"""Annotate many books, keeping each one's result on disk so that a stopped run resumes."""

import hashlib
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from aficionados.annotate.marking import Book, annotate_work
from aficionados.annotate.standoff import pack, unpack
from aficionados.core.records import Work
from aficionados.plumbing.files import atomic_file, cache_dir
from aficionados.plumbing.parallel import run_jobs
from aficionados.plumbing.progress import progress

_PROCESSES = 2  # each needs half a gigabyte for a long novel
_WORTH_A_PROCESS = 5_000_000  # characters
# This package and every layer that it may import, with their data.
_DECIDING = ("annotate", "text", "corpora", "core", "plumbing")


def annotate_works(books: Iterable[Book], scheduler: str | None = None) -> Iterator[Work]:
    """Annotate books as `annotate_work` does, skipping those that were annotated before.

    Args:
        books: The books to annotate.
        scheduler: The address of a Dask cluster to use in place of this machine.

    Yields:
        Each book's work, in the order of `books`.
    """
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
    info = book.info
    settings = (info.work_id, info.title, info.language, book.corrections, book.story_only)
    inputs = (_source_hash(Path(__file__).parents[1]), settings, book.edits, book.novel, book.page)
    return cache_dir() / "annotate" / f"{hashlib.sha256(repr(inputs).encode()).hexdigest()}.xz"


@cache
def _source_hash(package: Path) -> str:
    """Hash the code and data that decide the annotation. They pin the tagger and WordNet."""
    digest = hashlib.sha256()
    for path in sorted(path for folder in _DECIDING for path in (package / folder).rglob("*")):
        if path.is_file() and "__pycache__" not in path.parts:
            digest.update(path.relative_to(package).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()
