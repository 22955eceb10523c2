"""From the TEI files to their stories, and to books for the annotator."""

from pathlib import Path
from typing import TYPE_CHECKING

from aficionados.dataset.catalog import DATA
from aficionados.dataset.eltec.catalog import EltecNovel, read_catalog
from aficionados.dataset.sources import fetch
from aficionados.plumbing.progress import progress
from aficionados.text.formats.tei import read_tei

if TYPE_CHECKING:
    from aficionados.annotate import Book

CORRECTIONS = DATA / "eltec/cast_corrections.tsv"


def story(novel: EltecNovel, mirror: str | Path | None = None) -> str:
    """The text that the dataset's offsets point into."""
    return read_tei(fetch(novel.file, mirror)).text


def book(novel: EltecNovel, mirror: str | Path | None = None) -> "Book":
    # Imported here, so that `write` loads nothing of the annotator.
    from aficionados.annotate import Book
    from aficionados.annotate.corrections import read_corrections

    corrections = tuple(read_corrections(novel.info.work_id, CORRECTIONS))
    return Book(novel.info, story(novel, mirror), corrections=corrections, story_only=True)


def books(mirror: str | Path | None = None) -> list["Book"]:
    """Every novel as the annotator takes it, with its corrections."""
    return [book(novel, mirror) for novel in progress(read_catalog(), "Reading", unit="work")]
