"""The datasets that come from other repositories than the authors'.

Each is a package with `files()`, its pinned raw files, and `write(folder, mirror)`.
"""

from importlib import import_module
from types import ModuleType

COLLECTIONS = {
    "eltec": "aficionados.dataset.eltec",
    "austen_alike": "aficionados.dataset.austen_alike",
    "covert_event_2": "aficionados.dataset.covert_event_2",
}


def collection(name: str) -> ModuleType:
    return import_module(COLLECTIONS[name])
