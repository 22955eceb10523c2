from collections.abc import Iterable, Iterator

from aficionados.dataset import frozen
from aficionados.dataset.annotate import Book, annotate_works
from aficionados.dataset.catalog import read_catalog
from aficionados.dataset.live import fetched_books
from aficionados.dataset.records import Work
from aficionados.dataset.sources import release_sources
from aficionados.plumbing.files import atomic_folder
from aficionados.stages import ADDED, ANNOTATION, RAW
from aficionados.stages.params import Params


def run(params: Params) -> None:
    with atomic_folder(ANNOTATION) as scratch:
        for work in annotate_works(books(params), params.scheduler):
            (scratch / f"{work.info.work_id}.json.xz").write_bytes(frozen.pack(work))


def books(params: Params) -> list[Book]:
    sources = release_sources(read_catalog(params.catalog), RAW)
    return fetched_books(ADDED, (Book(*source, corrections=True) for source in sources))


def fresh_works(annotated: Iterable[Book]) -> Iterator[Work]:
    """What this stage wrote, joined to its texts."""
    for book in annotated:
        packed = (ANNOTATION / f"{book.info.work_id}.json.xz").read_bytes()
        yield frozen.unpack(packed, book.info, book.novel, book.page)
