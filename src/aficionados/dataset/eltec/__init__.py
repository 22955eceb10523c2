"""The dataset `eltec`: English novels of 1840 to 1920, split by author."""

from aficionados.dataset.declaration import Dataset
from aficionados.dataset.eltec.catalog import files, read_catalog
from aficionados.dataset.eltec.novels import ANNOTATION, NAME, VERSION, books, frozen_work
from aficionados.dataset.eltec.tables import write

__all__ = ["DATASET", "books", "files", "frozen_work", "read_catalog", "write"]

DATASET = Dataset(
    name=NAME,
    version=VERSION,
    title="ELTeC, English",
    about="English novels of 1840 to 1920 from the European Literary Text Collection, with "
    "characters and nouns marked, in training, development and test splits.",
    size="102 novels",
    terms="The novels are public domain. ELTeC's markup and the annotation are CC BY 4.0.",
    config="sentences",
    write=write,
    files=files,
    books=books,
    annotation=ANNOTATION,
)
