"""From the TEI files to their stories, and to books for the annotator."""

from pathlib import Path

from aficionados.annotate import Book
from aficionados.annotate.corrections import read_corrections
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
    """The text that the dataset's offsets point into."""
    return read_tei(fetch(novel.file, mirror)).text


def frozen_work(novel: EltecNovel, mirror: str | Path | None = None) -> Work:
    """Join one novel's story to its frozen annotation."""
    return thaw(ANNOTATION, novel.info, story(novel, mirror))


def book(novel: EltecNovel, mirror: str | Path | None = None) -> Book:
    corrections = tuple(read_corrections(novel.info.work_id, CORRECTIONS))
    return Book(novel.info, story(novel, mirror), corrections=corrections, story_only=True)


def books(mirror: str | Path | None = None) -> list[Book]:
    """Every novel as the annotator takes it, with its corrections."""
    return [book(novel, mirror) for novel in progress(read_catalog(), "Reading", unit="work")]
