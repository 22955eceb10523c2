"""Build datasets by name, with no tagger and no DVC. This is what `aficionados build` calls."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from aficionados.dataset import dataset_names, get_dataset


def build_datasets(root: Path, names: Sequence[str] = ()) -> Iterator[Path]:
    """Write each dataset into a folder of its own under `root`, and yield that folder.

    Args:
        root: The folder of datasets.
        names: The datasets to build. By default, those of the two papers.

    Raises:
        AficionadosError: If a name is unknown, in which case nothing is built.
    """
    chosen = {get_dataset(name).name for name in names}
    for name in dataset_names():
        if name in chosen or (not chosen and get_dataset(name).default):
            get_dataset(name).write(root / name, None)
            yield root / name
