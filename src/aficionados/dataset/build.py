"""`aficionados build`: the datasets by name, with no tagger and no DVC."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from aficionados.dataset import frozen
from aficionados.dataset.catalog import read_catalog
from aficionados.dataset.collections import COLLECTIONS, collection
from aficionados.dataset.frozen_novels import write_frozen
from aficionados.dataset.metonymy.write import write_metonymy
from aficionados.dataset.novels import read_works
from aficionados.dataset.release2020 import write_release
from aficionados.dataset.sources import release_sources, sample_sources
from aficionados.dataset.tables import MANIFEST, read_manifest
from aficionados.plumbing.errors import unknown

NAMES = ("novel_aficionados", "novel_aficionados_2020", "metonymy", "sample", *COLLECTIONS)
DEFAULT = NAMES[:3]  # the others need further downloads, half a gigabyte for the sample


def build_datasets(root: Path, names: Sequence[str] = DEFAULT) -> Iterator[Path]:
    """Write each dataset under `root`, and yield its folder."""
    for name in names:
        if name not in NAMES:
            raise unknown("dataset", name, NAMES)
    for name in (name for name in NAMES if name in names):
        folder = root / name
        if name == "novel_aficionados":
            write_frozen(folder, release_sources())
        elif name == "novel_aficionados_2020":
            write_release(folder, read_catalog())
        elif name == "metonymy":
            _write_metonymy(folder, root / "novel_aficionados")
        elif name in COLLECTIONS:
            collection(name).write(folder)
        else:
            write_frozen(folder, sample_sources())
        yield folder


def _write_metonymy(folder: Path, novels: Path) -> None:
    """Covert events quote the novels, so they are included once the frozen novels are built."""
    built = (novels / MANIFEST).is_file() and read_manifest(novels).version == frozen.VERSION
    write_metonymy(folder, read_works(novels) if built else None)
