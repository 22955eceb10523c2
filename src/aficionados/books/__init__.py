"""A user's own books, from their files to a dataset that `evaluate` scores."""

from aficionados.books.annotating import Annotated, annotate_books

__all__ = ["Annotated", "annotate_books"]
