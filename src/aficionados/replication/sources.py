"""Finding the dataset on which a saved run was scored."""

from pathlib import Path

from aficionados.benchmark.running.planning import DEFAULT
from aficionados.benchmark.task import TaskResult
from aficionados.dataset.tables import MANIFEST, read_manifest


def source_of(test: TaskResult, data: Path | None) -> Path | None:
    """The folder, if `data` is or holds that dataset in that version."""
    for folder in (data or DEFAULT, (data or DEFAULT) / test.dataset):
        manifest = read_manifest(folder) if (folder / MANIFEST).is_file() else None
        if manifest and (manifest.name, manifest.version) == (test.dataset, test.version):
            return folder
    return None
