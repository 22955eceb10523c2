"""A novel dataset from its raw texts and its frozen annotation. Needs no tagger."""

from collections.abc import Iterable
from pathlib import Path

from aficionados.dataset import frozen
from aficionados.dataset.novels import write_novels
from aficionados.dataset.sources import Texts


def write_frozen(folder: Path, sources: Iterable[Texts]) -> None:
    """The folder's name says which dataset it is."""
    works = (frozen.thaw(folder.name, *source) for source in sources)
    write_novels(folder, works, folder.name, frozen.VERSION)
