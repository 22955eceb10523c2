"""The annotator: a book's characters, other names and common nouns, by rules and a tagger."""

from aficionados.dataset.annotate.batch import annotate_works
from aficionados.dataset.annotate.marking import Book, annotate_work

__all__ = ["Book", "annotate_work", "annotate_works"]
