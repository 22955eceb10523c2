"""The datasets, from raw files and frozen annotation. Needs no tagger."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from aficionados.dataset import frozen, release2020
from aficionados.dataset.catalog import read_catalog
from aficionados.dataset.novels import read_works, write_novels
from aficionados.dataset.sources import Source, release_sources, sample_sources
from aficionados.dataset.tables import MANIFEST, read_manifest
from aficionados.errors import unknown
from aficionados.metonymy.dataset import write_metonymy

NAMES = ("novel_aficionados", "novel_aficionados_2020", "metonymy", "sample")
DEFAULT = NAMES[:3]  # the sample needs a download of half a gigabyte


def build_datasets(root: Path, names: Sequence[str] = DEFAULT) -> Iterator[Path]:
    """Write each dataset under `root`, and yield its folder."""
    for name in names:
        if name not in NAMES:
            raise unknown("dataset", name, NAMES)
    for name in (name for name in NAMES if name in names):
        folder = root / name
        if name == "novel_aficionados":
            build_frozen(folder, name, release_sources())
        elif name == "sample":
            build_frozen(folder, name, sample_sources())
        elif name == "metonymy":
            build_metonymy(folder, root / "novel_aficionados")
        else:
            write_novels(
                folder, release2020.import_works(read_catalog()), name, release2020.VERSION
            )
        yield folder


def build_frozen(folder: Path, name: str, sources: Iterable[Source]) -> None:
    write_novels(folder, (frozen.thaw(name, *source) for source in sources), name, frozen.VERSION)


def build_metonymy(folder: Path, novels: Path) -> None:
    """Covert events quote the novels, so they are included once the frozen novels are built."""
    built = (novels / MANIFEST).is_file() and read_manifest(novels).version == frozen.VERSION
    write_metonymy(folder, read_works(novels) if built else None)
