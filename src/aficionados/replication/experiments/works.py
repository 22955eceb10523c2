"""The works that an experiment reads."""

from collections.abc import Collection, Iterator
from pathlib import Path

from aficionados.benchmark.running.planning import task_folder
from aficionados.core.protocols import Protocol
from aficionados.core.records import Work
from aficionados.dataset.novels import read_infos, read_works
from aficionados.dataset.tables import read_manifest
from aficionados.plumbing.progress import notice, progress
from aficionados.replication.experiments.conditions import PAPER


def works_for(
    protocol: Protocol, data: Path | None, chosen: Collection[int] | None, purpose: str
) -> Iterator[Work]:
    """The protocol's works, one at a time. If its dataset is missing, a notice and none."""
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
