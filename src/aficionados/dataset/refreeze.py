"""Annotate datasets afresh, audit them, and replace their frozen annotation.

Run `python -m aficionados.dataset.refreeze [NAME ...]`. With no name, it takes `sample` and
`novel_aficionados`. Scores are comparable only on the same items, so first raise the dataset's own
`VERSION` if its present version has been published.
"""

import json
import sys

from aficionados.annotate import annotate_works
from aficionados.dataset import get_dataset
from aficionados.dataset.audit import audit
from aficionados.dataset.declaration import Dataset
from aficionados.dataset.frozen import freeze
from aficionados.plumbing.errors import AficionadosError

DEFAULT = ("sample", "novel_aficionados")


def refreeze(dataset: Dataset) -> dict[str, int]:
    """Replace a dataset's frozen annotation with a fresh one, and return the audit's counts.

    Raises:
        AficionadosError: If the dataset is not annotated by this package, or the audit fails.
    """
    if not (dataset.books and dataset.annotation):
        raise AficionadosError(f"{dataset.name} has no frozen annotation.")
    books = dataset.books(None)
    works = zip(annotate_works(books), books, strict=True)
    statistics = audit((work, book.novel, book.page) for work, book in works)
    # The second pass reads the annotator's cache, so that one work is in memory at a time.
    freeze(dataset.annotation, annotate_works(books))
    return statistics


if __name__ == "__main__":
    try:
        chosen = [get_dataset(name) for name in sys.argv[1:] or DEFAULT]
        print(json.dumps({dataset.name: refreeze(dataset) for dataset in chosen}))
    except AficionadosError as error:
        sys.exit(str(error))
