"""The dataset `novel_aficionados`: our annotation of the paper's 59 works and their pages."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from aficionados.annotate import Book
from aficionados.core.records import Work
from aficionados.dataset.catalog import catalog_files
from aficionados.dataset.declaration import Dataset, Mirror, PublicCopy
from aficionados.dataset.frozen import thaw
from aficionados.dataset.novels import write_novels, write_public_novels
from aficionados.dataset.sources import Texts, release_sources

NAME, VERSION = "novel_aficionados", "1"
ANNOTATION = Path(__file__).parent / "data" / f"{NAME}-{VERSION}.zip"


def frozen_works(sources: Iterable[Texts]) -> Iterator[Work]:
    """Join the raw texts of works in the catalogue to their frozen annotation."""
    return (thaw(ANNOTATION, *texts) for texts in sources)


def write(folder: Path, mirror: Mirror = None) -> None:
    """Build the dataset from the raw texts and the frozen annotation."""
    write_novels(folder, frozen_works(release_sources(mirror=mirror)), NAME, VERSION)


def books(mirror: Mirror = None) -> list[Book]:
    """Give the 59 works as the annotator takes them, with the catalogue's corrections."""
    return [Book(*texts, corrections=True) for texts in release_sources(mirror=mirror)]


DATASET = Dataset(
    name=NAME,
    version=VERSION,
    title="Novel Aficionados",
    about="Works from Project Gutenberg and their Wikipedia pages, with characters and nouns "
    "marked.",
    size="59 works",
    terms="Public domain in the United States, except two works. The pages are CC BY-SA 4.0, and "
    "the annotation is MIT.",
    config="sentences",
    write=write,
    files=catalog_files,
    books=books,
    annotation=ANNOTATION,
    default=True,
    public_copy=PublicCopy(NAME, write_public_novels),
)
