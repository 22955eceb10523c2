"""The dataset `novel_aficionados_2020`: the 59 works in the markup of the paper's authors."""

from collections.abc import Iterable
from pathlib import Path

from aficionados.dataset.catalog import CatalogEntry, catalog_files, read_catalog
from aficionados.dataset.declaration import Dataset, Mirror, PublicCopy
from aficionados.dataset.novel_aficionados_2020.markup import import_works
from aficionados.dataset.novels import write_novels, write_public_novels

NAME, VERSION = "novel_aficionados_2020", "2020"


def write(
    folder: Path, mirror: Mirror = None, entries: Iterable[CatalogEntry] | None = None
) -> None:
    """Build the dataset from the authors' files, for the given works or else all 59."""
    works = import_works(read_catalog() if entries is None else entries, mirror)
    write_novels(folder, works, NAME, VERSION)


DATASET = Dataset(
    name=NAME,
    version=VERSION,
    title="Novel Aficionados, 2020 release",
    about="The same works and pages in the markup of the paper's authors, for replication.",
    size="59 works",
    terms="The works and pages as in Novel Aficionados. The markup is under its authors' terms.",
    config="sentences",
    write=write,
    files=catalog_files,
    default=True,
    public_copy=PublicCopy(NAME, write_public_novels),
)
