"""Read a novel's TEI file as a story, as a book for the annotator, or as an annotated work."""

from pathlib import Path

from aficionados.annotate import Book
from aficionados.annotate.corrections import read_corrections
from aficionados.core.language import get_language
from aficionados.core.records import Work
from aficionados.dataset.eltec.catalog import DATA, EltecNovel, read_catalog
from aficionados.dataset.frozen import thaw
from aficionados.dataset.sources import fetch
from aficionados.plumbing.progress import progress
from aficionados.text.formats.tei import read_tei

NAME, VERSION = "eltec", "1"
ANNOTATION = DATA / f"{NAME}-{VERSION}.zip"
CORRECTIONS = DATA / "cast_corrections.tsv"


def story(novel: EltecNovel, mirror: str | Path | None = None) -> str:
    """Return the plain text that the dataset's offsets point into, fetching the file if need be."""
    return read_tei(fetch(novel.file, mirror)).text


def frozen_work(novel: EltecNovel, mirror: str | Path | None = None) -> Work:
    """Join one novel's story to its frozen annotation."""
    return thaw(ANNOTATION, novel.info, story(novel, mirror))


def book(novel: EltecNovel, mirror: str | Path | None = None, table: Path = CORRECTIONS) -> Book:
    """Give one novel as the annotator takes it, with its rows of a table of corrections."""
    language = get_language(novel.info.language)
    corrections = tuple(read_corrections(novel.info.work_id, table, language))
    return Book(novel.info, story(novel, mirror), corrections=corrections, story_only=True)


def books(mirror: str | Path | None = None) -> list[Book]:
    """Give every English novel as the annotator takes it, with its corrections."""
    return [book(novel, mirror) for novel in progress(read_catalog(), "Reading", unit="work")]
