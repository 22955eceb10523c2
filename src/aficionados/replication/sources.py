"""Finds the datasets and works that the analyses read."""

from collections.abc import Collection, Iterator
from pathlib import Path

from aficionados.benchmark.running.planning import DEFAULT, task_folder
from aficionados.benchmark.task import TaskResult
from aficionados.core.protocols import Protocol
from aficionados.core.records import Work
from aficionados.dataset.novels import read_infos, read_works
from aficionados.dataset.tables import MANIFEST, read_manifest
from aficionados.plumbing.progress import notice, progress
from aficionados.replication.experiments.settings import PAPER


def source_of(test: TaskResult, data: Path | None) -> Path | None:
    """Find the dataset on which a task was scored: `data`, a folder within it, or None."""
    for folder in (data or DEFAULT, (data or DEFAULT) / test.dataset):
        manifest = read_manifest(folder) if (folder / MANIFEST).is_file() else None
        if manifest and (manifest.name, manifest.version) == (test.dataset, test.version):
            return folder
    return None


def works_for(
    protocol: Protocol, data: Path | None, chosen: Collection[int] | None, purpose: str
) -> Iterator[Work]:
    """Yield the works that a protocol uses. If its dataset is missing, say so and yield none.

    Args:
        protocol: Decides the dataset, and which of its works count.
        data: A dataset, or a folder of them.
        chosen: The ids of the works to keep, or None for all.
        purpose: The experiment's name, for the progress bar and the notice.
    """
    folder = task_folder("doppelganger", protocol, data)
    # A folder that is named directly is taken whatever it holds, so it may be the other markup.
    if folder is None or (read_manifest(folder).name == PAPER.dataset) != (
        protocol.dataset == PAPER.dataset
    ):
        notice(f"{purpose}: the dataset {protocol.dataset} is missing, so it is left out.")
        return
    infos = [
        info
        for info in read_infos(folder)
        if protocol.uses(info) and (chosen is None or info.work_id in chosen)
    ]
    yield from progress(read_works(folder, infos), f"{purpose}, {folder.name}", len(infos), "work")
