"""The dataset `sample`: five of the 59 works, in the editions that NLTK's data holds."""

from pathlib import Path

from aficionados.annotate import Book
from aficionados.dataset.declaration import Dataset, Mirror
from aficionados.dataset.frozen import thaw
from aficionados.dataset.novels import write_novels
from aficionados.dataset.sources import sample_sources

NAME, VERSION = "sample", "1"
ANNOTATION = Path(__file__).parent / "data" / f"{NAME}-{VERSION}.zip"


def write(folder: Path, _mirror: Mirror = None) -> None:
    """Build the dataset from NLTK's texts and the frozen annotation."""
    write_novels(folder, (thaw(ANNOTATION, *texts) for texts in sample_sources()), NAME, VERSION)


def books(_mirror: Mirror = None) -> list[Book]:
    """Give the five novels as the annotator takes them.

    They get no corrections, since those fit only the catalogue's editions.
    """
    return [Book(*texts) for texts in sample_sources()]


DATASET = Dataset(
    name=NAME,
    version=VERSION,
    title="Sample",
    about="A few of the 59 works from NLTK's data, for a first run. It needs the resources extra.",
    size="5 novels",
    terms="Public domain in the United States. The annotation is MIT.",
    config="sentences",
    write=write,
    books=books,
    annotation=ANNOTATION,
    public=False,
)
