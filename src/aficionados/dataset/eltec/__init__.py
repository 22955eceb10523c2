"""The `eltec` dataset: English novels of 1840 to 1920, split by author."""

from aficionados.dataset.eltec.catalog import files, read_catalog
from aficionados.dataset.eltec.novels import books
from aficionados.dataset.eltec.tables import write

__all__ = ["books", "files", "read_catalog", "write"]
