"""Finding the dataset on which a saved run was scored."""

from pathlib import Path

from aficionados.benchmark.data import DEFAULT, find_dataset
from aficionados.benchmark.result import MatchingRun
from aficionados.dataset.tables import MANIFEST, read_manifest


def source_of(test: MatchingRun, data: Path | None) -> Path | None:
    """The folder, if `data` holds that dataset in that version. The default may be missing."""
    if data is None and not any([*DEFAULT.glob(MANIFEST), *DEFAULT.glob(f"*/{MANIFEST}")]):
        return None
    folder = find_dataset(test.dataset, data)
    if folder is None:
        return None
    manifest = read_manifest(folder)
    return folder if (manifest.name, manifest.version) == (test.dataset, test.version) else None
