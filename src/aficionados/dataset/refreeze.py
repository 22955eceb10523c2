"""Annotate datasets afresh, audit them, and replace their frozen annotation.

Run `python -m aficionados.dataset.refreeze [NAME ...]`. With no name, it takes `sample` and
`novel_aficionados`. Scores are comparable only on the same items, so raise `frozen.VERSION` first
if the present version has been published.
"""

import json
import sys
from collections.abc import Sequence

from aficionados.annotate import Book, annotate_works
from aficionados.dataset.audit import audit
from aficionados.dataset.collections import COLLECTIONS, collection
from aficionados.dataset.frozen import NAMES, freeze
from aficionados.dataset.sources import release_sources, sample_sources
from aficionados.plumbing.errors import AficionadosError, unknown

DEFAULT = ("sample", "novel_aficionados")


def books(name: str) -> list[Book]:
    """The books of a frozen dataset. The corrections fit only the catalogue's editions."""
    if name in COLLECTIONS:
        return list(collection(name).books())
    if name == "sample":
        return [Book(*source) for source in sample_sources()]
    return [Book(*source, corrections=True) for source in release_sources()]


def refreeze(name: str) -> dict[str, int]:
    chosen = books(name)
    works = zip(annotate_works(chosen), chosen, strict=True)
    statistics = audit((work, book.novel, book.page) for work, book in works)
    freeze(name, annotate_works(chosen))  # from the cache, so that one work is held at a time
    return statistics


def main(names: Sequence[str]) -> None:
    for name in names:
        if name not in NAMES:
            raise unknown("frozen dataset", name, NAMES)
    print(json.dumps({name: refreeze(name) for name in names or DEFAULT}))


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except AficionadosError as error:
        sys.exit(str(error))
