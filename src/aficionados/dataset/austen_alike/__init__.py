"""The dataset `austen_alike`: Austen's six novels, with how often critics pair their characters."""

from aficionados.dataset.austen_alike.repository import files
from aficionados.dataset.austen_alike.writing import ANNOTATION, NAME, VERSION, books, write
from aficionados.dataset.declaration import Dataset

__all__ = ["DATASET", "books", "files", "write"]

DATASET = Dataset(
    name=NAME,
    version=VERSION,
    title="Austen Alike",
    about="Jane Austen's novels, with Yang and Anderson's counts of how often critics pair their "
    "characters.",
    size="6 novels",
    terms="The novels are public domain. The counts and the annotation are MIT.",
    config="pair_counts",
    write=write,
    files=files,
    books=books,
    annotation=ANNOTATION,
)
