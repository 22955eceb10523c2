"""From what a run asks for to the trials of its tasks."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from aficionados.benchmark.task import Request, Task, Trial
from aficionados.benchmark.tasks import TASKS, get_task
from aficionados.core.protocols import Protocol
from aficionados.dataset import hub
from aficionados.dataset.novels import read_infos
from aficionados.dataset.tables import MANIFEST, Manifest, read_manifest, read_table
from aficionados.plumbing.errors import AficionadosError, unknown
from aficionados.plumbing.progress import notice

DEFAULT = Path("dataset")


@dataclass(frozen=True)
class Scope:
    """The arguments of `evaluate` that choose items."""

    data: str | Path | None
    protocol: Protocol
    split: str = "test"
    works: Sequence[int] | None = None
    category: str | None = None

    def excludes(self, task: Task) -> str | None:
        if task.data_under(self.protocol.name) is None:
            return f"The task {task.name} has no {self.protocol.name} protocol."
        if self.split not in task.splits:
            return f"The task {task.name} has no {self.split} split, only {', '.join(task.splits)}."
        return None


class Plan(NamedTuple):
    manifest: Manifest
    trials: list[Trial]


def plan(tasks: Sequence[str], scope: Scope) -> dict[str, Plan]:
    """Each of the tasks for which the data has items."""
    folders = {n: folder for n in tasks if (folder := task_folder(n, scope.protocol, scope.data))}
    works = _share_works({folders[name] for name in folders if get_task(name).by_work}, scope)
    requests = {f: Request(f, scope.protocol, scope.split, works.get(f)) for f in folders.values()}
    plans = {}
    for name, folder in folders.items():
        trials = () if works.get(folder) == [] else get_task(name).trials(requests[folder])
        if kept := [
            t for t in trials if not scope.category or t.category in (None, scope.category)
        ]:
            plans[name] = Plan(read_manifest(folder), kept)
    return plans


def _share_works(folders: Iterable[Path], scope: Scope) -> dict[Path, list[int]]:
    """Which of the chosen works each dataset holds."""
    if not scope.works:
        return {}
    held = {f: [info.work_id for info in read_infos(f, scope.split)] for f in sorted(folders)}
    known = [work for some in held.values() for work in some]
    for work in scope.works:
        if held and work not in known:
            raise unknown("work" if scope.split == "test" else f"{scope.split} work", work, known)
    return {folder: [work for work in scope.works if work in held[folder]] for folder in held}


def quick_works(tasks: Iterable[str], scope: Scope) -> list[int]:
    """Every third work of each dataset in order of length, from the second. No score has a say."""
    chosen = set()
    for folder in {task_folder(name, scope.protocol, scope.data) for name in tasks}:
        if folder:
            used = {i.work_id for i in read_infos(folder, scope.split) if scope.protocol.uses(i)}
            rows = read_table(folder, "works", scope.split, ["words", "work_id"]).to_pylist()
            by_length = sorted((r["words"], r["work_id"]) for r in rows if r["work_id"] in used)
            chosen |= {work for _, work in by_length[1::3] or by_length}
    return sorted(chosen)


def task_folder(name: str, protocol: Protocol, data: str | Path | None) -> Path | None:
    """`data` is a folder of datasets by name, or one dataset: the task's own, or a user's.

    `hf:OWNER` is the datasets that this user or organisation has published.
    """
    task, root = get_task(name), DEFAULT if data is None else Path(data)
    if (wanted := task.data_under(protocol.name)) is None:
        return None
    if str(data).startswith(hub.PREFIX):
        return hub.download(str(data), *wanted)
    if (root / MANIFEST).is_file():
        manifest = read_manifest(root)
        owners = [other for other in TASKS if manifest.name in get_task(other).datasets]
        return root if name in owners or (not owners and manifest.kind == task.own_data) else None
    if not any(root.glob(f"*/{MANIFEST}")):
        raise AficionadosError(
            f"There is no dataset in {root}. Run `aficionados build`, or name one with --data."
        )
    if (root / wanted.name / MANIFEST).is_file():
        return root / wanted.name
    if wanted.name == "novel_aficionados" and (root / "sample" / MANIFEST).is_file():
        if name == "doppelganger":  # the sample has no pages, so this is said once
            notice("Scoring on the five-novel sample. `aficionados build` makes the full dataset.")
        return root / "sample"
    return None


def novels_folder(data: str | Path | None) -> Path:
    """The dataset of novels that `data` is, or else the 59 works or their sample within it."""
    root = DEFAULT if data is None else Path(data)
    named = (root / MANIFEST).is_file() and read_manifest(root).kind == "novels"
    if folder := root if named else task_folder("doppelganger", Protocol(), data):
        return folder
    raise AficionadosError(f"There is no dataset of novels in {root}.")
