"""The stages that fetch, annotate and write the datasets."""

from collections import Counter
from collections.abc import Iterable, Iterator

from aficionados.annotate import Book, annotate_works
from aficionados.annotate.standoff import pack, unpack
from aficionados.core.records import Work
from aficionados.dataset import frozen, novel_aficionados, novel_aficionados_2020, novels, sample
from aficionados.dataset.audit import audit as audit_works
from aficionados.dataset.catalog import catalog_files, read_catalog
from aficionados.dataset.live import fetch_works, fetched_books
from aficionados.dataset.metonymy import write as phrases
from aficionados.dataset.sources import lay_out, release_sources
from aficionados.plumbing.files import atomic_folder
from aficionados.plumbing.progress import notice, progress
from aficionados.stages import (
    ADDED,
    ANNOTATION,
    DATASETS,
    NOVELS,
    RAW,
    STATISTICS,
    write_metrics,
    write_statistics,
)
from aficionados.stages.params import Params


def fetch(params: Params) -> None:
    """Fetch the authors' raw files and markup, and check them against their hashes."""
    lay_out(catalog_files(params.catalog), RAW)


def fetch_added(params: Params) -> None:
    """Fetch the works that `dataset/added_works.tsv` lists, from Gutenberg and Wikipedia."""
    fetch_works(DATASETS / "added_works.tsv", ADDED, params.refresh_pages, params.services)


def annotate(params: Params) -> None:
    """Annotate every work afresh, and store its offsets and labels."""
    with atomic_folder(ANNOTATION) as scratch:
        for work in annotate_works(books(params), params.scheduler):
            (scratch / f"{work.info.work_id}.json.xz").write_bytes(pack(work))


def books(params: Params) -> list[Book]:
    """Give the catalogue's works and the added ones as the annotator takes them."""
    sources = release_sources(read_catalog(params.catalog), RAW)
    return fetched_books(ADDED, (Book(*source, corrections=True) for source in sources))


def fresh_works(annotated: Iterable[Book]) -> Iterator[Work]:
    """Join what `annotate` stored to the books' texts."""
    for book in annotated:
        packed = (ANNOTATION / f"{book.info.work_id}.json.xz").read_bytes()
        yield unpack(packed, book.info, book.novel, book.page)


def audit(params: Params) -> None:
    """Check the fresh annotation, and count how far it has drifted from the frozen one."""
    annotated = books(params)
    pairs = progress(zip(fresh_works(annotated), annotated, strict=True), "Audit", len(annotated))
    checked = audit_works((work, book.novel, book.page) for work, book in pairs)

    pinned = [entry.info for entry in read_catalog()]
    comparable = [book for book in annotated if book.info in pinned]
    drift: Counter[str] = Counter()
    for work, book in zip(fresh_works(comparable), comparable, strict=True):
        thawed = frozen.thaw(novel_aficionados.ANNOTATION, book.info, book.novel, book.page)
        drift.update(frozen.drift(work, thawed))
    if drift.total():
        notice(f"The fresh annotation differs from the frozen one: {dict(drift)}.")
    write_metrics(STATISTICS / "audit.json", {**checked, "drift": drift})


def write_novels(params: Params) -> None:
    """Build `novel_aficionados` from the frozen annotation, or from the fresh one."""
    if params.annotation == "frozen":
        works = novel_aficionados.frozen_works(release_sources(read_catalog(params.catalog), RAW))
        novels.write_novels(NOVELS, works, NOVELS.name, novel_aficionados.VERSION)
    else:
        note = "This copy was annotated afresh, so scores on it are not ranked."
        novels.write_novels(NOVELS, fresh_works(books(params)), NOVELS.name, note=note)
    write_statistics(NOVELS)


def write_sample(_params: Params) -> None:
    """Build the five-novel sample."""
    sample.write(DATASETS / "sample")
    write_statistics(DATASETS / "sample")


def import_2020(params: Params) -> None:
    """Build the dataset of the authors' own markup."""
    folder = DATASETS / "novel_aficionados_2020"
    novel_aficionados_2020.write(folder, RAW, read_catalog(params.catalog))
    write_statistics(folder)


def write_metonymy(params: Params) -> None:
    """Build `metonymy`. It has covert events if the catalogue holds the works that they quote."""
    works = None
    if set(catalog_files()) <= set(catalog_files(params.catalog)):
        works = novel_aficionados.frozen_works(release_sources(mirror=RAW))
    phrases.write_metonymy(DATASETS / "metonymy", works)
    write_statistics(DATASETS / "metonymy")
