"""The datasets: one subpackage declares each, and `datasets.yaml` lists them all."""

from functools import cache
from pathlib import Path
from pkgutil import resolve_name

from aficionados.dataset.declaration import Dataset
from aficionados.plumbing.errors import unknown
from aficionados.plumbing.yaml_files import read_yaml

TABLE = Path(__file__).with_name("datasets.yaml")


@cache
def _declarations() -> dict[str, str]:
    table = read_yaml(TABLE)
    return table["papers"] | table["collections"]


def dataset_names() -> list[str]:
    """List the names of all the datasets, in the order in which they are built."""
    return list(_declarations())


def get_dataset(name: str) -> Dataset:
    """Import one dataset's declaration.

    Raises:
        AficionadosError: If no dataset has this name.
    """
    if name not in _declarations():
        raise unknown("dataset", name, _declarations())
    module, _, attribute = _declarations()[name].partition(":")
    return resolve_name(f"{__name__}.{module}:{attribute or 'DATASET'}")
