"""The stages that fetch, annotate and write the datasets."""

from collections import Counter
from collections.abc import Iterable, Iterator

from aficionados.annotate import Book, annotate_works
from aficionados.core.records import Work
from aficionados.dataset import frozen, novels
from aficionados.dataset.audit import audit as audit_works
from aficionados.dataset.catalog import read_catalog
from aficionados.dataset.frozen_novels import write_frozen
from aficionados.dataset.live import fetch_works, fetched_books
from aficionados.dataset.metonymy import write as phrases
from aficionados.dataset.metonymy.covert_items import FROZEN
from aficionados.dataset.release2020 import write_release
from aficionados.dataset.sources import lay_out, release_sources, sample_sources
from aficionados.plumbing.files import atomic_folder
from aficionados.plumbing.progress import notice, progress
from aficionados.stages import (
    ADDED,
    ANNOTATION,
    DATASETS,
    MINED,
    NOVELS,
    RAW,
    STATISTICS,
    write_metrics,
    write_statistics,
)
from aficionados.stages.params import Params


def fetch(params: Params) -> None:
    files = [file for entry in read_catalog(params.catalog) for file in entry.files.values()]
    lay_out(files, RAW)


def fetch_added(params: Params) -> None:
    fetch_works(DATASETS / "added_works.tsv", ADDED, params.refresh_pages, params.services)


def annotate(params: Params) -> None:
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


def audit(params: Params) -> None:
    """Check the fresh annotation, and count how far it has drifted from the frozen one."""
    annotated = books(params)
    pairs = progress(zip(fresh_works(annotated), annotated, strict=True), "Audit", len(annotated))
    checked = audit_works((work, book.novel, book.page) for work, book in pairs)

    pinned = [entry.info for entry in read_catalog()]
    comparable = [book for book in annotated if book.info in pinned]
    drift: Counter[str] = Counter()
    for work, book in zip(fresh_works(comparable), comparable, strict=True):
        thawed = frozen.thaw("novel_aficionados", book.info, book.novel, book.page)
        drift.update(frozen.drift(work, thawed))
    if drift.total():
        notice(f"The fresh annotation differs from version {frozen.VERSION}: {dict(drift)}.")
    write_metrics(STATISTICS / "audit.json", {**checked, "drift": drift})


def write_novels(params: Params) -> None:
    if params.annotation == "frozen":
        write_frozen(NOVELS, release_sources(read_catalog(params.catalog), RAW))
    else:
        note = "This copy was annotated afresh, so scores on it are not ranked."
        novels.write_novels(NOVELS, fresh_works(books(params)), NOVELS.name, note=note)
    write_statistics(NOVELS)


def write_sample(_params: Params) -> None:
    write_frozen(DATASETS / "sample", sample_sources())
    write_statistics(DATASETS / "sample")


def import_2020(params: Params) -> None:
    folder = DATASETS / "novel_aficionados_2020"
    write_release(folder, read_catalog(params.catalog), RAW)
    write_statistics(folder)


def write_metonymy(params: Params) -> None:
    items = FROZEN if params.annotation == "frozen" else MINED / "covert_events.jsonl"
    phrases.write_metonymy(DATASETS / "metonymy", novels.read_works(NOVELS), items)
    write_statistics(DATASETS / "metonymy")
