"""`austen_alike`: Austen's six novels, with how often critics pair their characters."""

from aficionados.dataset.austen_alike.repository import files
from aficionados.dataset.austen_alike.writing import books, write

__all__ = ["books", "files", "write"]
