"""Planning a run: finding each task's dataset, choosing the works, and making the trials."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from aficionados.benchmark.task import Request, Task, Trial
from aficionados.benchmark.tasks import TASKS, get_task
from aficionados.core.context import DEFAULT_LANGUAGE
from aficionados.core.protocols import Protocol
from aficionados.core.records import CATEGORIES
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
    language: str | None = None
    quick: bool = False
    sample: int | None = None

    def __post_init__(self) -> None:
        if self.category not in (None, *CATEGORIES):
            raise unknown("category", self.category, CATEGORIES)
        if self.quick and (self.works or self.category == "common"):
            raise AficionadosError(
                "A quick run chooses its own works, and scores their characters."
            )
        if self.sample is not None and self.sample < 1:
            raise AficionadosError("A sample needs at least one question.")
        if self.sample and (self.works or self.quick):
            raise AficionadosError("A sample is drawn from all the works, so choose none.")

    def excludes(self, task: Task) -> str | None:
        """Say why a task cannot be scored in this scope, or give None if it can."""
        if task.data_under(self.protocol.name) is None:
            return f"The task {task.name} has no {self.protocol.name} protocol."
        if self.split not in task.splits:
            return f"The task {task.name} has no {self.split} split, only {', '.join(task.splits)}."
        if self.sample and not task.has_questions:
            return f"The task {task.name} is not made of questions, so it has no sample."
        if self.quick and not task.by_work:
            return f"A quick run is for the tasks on novels, and {task.name} is small."
        if self.language not in (None, DEFAULT_LANGUAGE) and not task.by_work:
            return f"The task {task.name} is in English."
        return None


class Plan(NamedTuple):
    """One task's trials, and the dataset that they come from."""

    manifest: Manifest
    trials: list[Trial]


def plan(tasks: Sequence[str], scope: Scope) -> dict[str, Plan]:
    """Make the trials of each task for which the data has items. A sample is not yet drawn."""
    folders = {n: folder for n in tasks if (folder := task_folder(n, scope.protocol, scope.data))}
    works = _choose_works({folders[name] for name in folders if get_task(name).by_work}, scope)
    requests = {
        folder: Request(folder, scope.protocol, scope.split, works.get(folder), scope.language)
        for folder in folders.values()
    }
    category = "proper" if scope.quick else scope.category
    plans = {}
    for name, folder in folders.items():
        trials = () if works.get(folder) == [] else get_task(name).trials(requests[folder])
        if kept := [t for t in trials if not category or t.category in (None, category)]:
            plans[name] = Plan(read_manifest(folder), kept)
    return plans


def _choose_works(folders: Iterable[Path], scope: Scope) -> dict[Path, list[int]]:
    """Give the works that are wanted from each dataset, or nothing if all are."""
    if not (scope.works or scope.quick or scope.language):
        return {}
    infos = {folder: read_infos(folder, scope.split) for folder in sorted(folders)}
    every = [info for some in infos.values() for info in some]
    known, languages = [i.work_id for i in every], sorted({i.language for i in every})
    for work in scope.works or ():
        if infos and work not in known:
            name = "work" if scope.split == "test" else f"{scope.split} work"
            raise unknown(name, work, dict.fromkeys(known))
    if infos and scope.language not in (None, *languages):
        raise unknown("language", scope.language, languages)
    chosen = {}
    for folder, some in infos.items():
        held = [i for i in some if scope.language in (None, i.language)]
        if scope.quick:
            wanted: Collection[int] = quick_works(folder, scope)
        else:
            wanted = scope.works or [i.work_id for i in held if scope.protocol.uses(i)]
        chosen[folder] = [i.work_id for i in held if i.work_id in wanted]
    return chosen


def quick_works(folder: Path, scope: Scope) -> list[int]:
    """Choose a quick run's works: in each language, every third by length, from the second."""
    rows = read_table(folder, "works", scope.split, ["words", "work_id"]).to_pylist()
    words = {row["work_id"]: row["words"] for row in rows}
    by_language = defaultdict(list)
    for info in filter(scope.protocol.uses, read_infos(folder, scope.split)):
        by_language[info.language].append((words[info.work_id], info.work_id))
    thirds = (sorted(some)[1::3] or some for some in by_language.values())
    return sorted(work for third in thirds for _, work in third)


def task_folder(name: str, protocol: Protocol, data: str | Path | None) -> Path | None:
    """Find the dataset on which a task is to be scored, or give None if the data lacks it.

    Args:
        name: The task.
        protocol: The run's protocol, which may call for another dataset.
        data: A folder of datasets, one dataset (the task's own or a user's), or `hf:OWNER` for
            those that a user or organisation has published.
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
    """Give `data` if it is a dataset of novels, or else the 59 works or their sample within it."""
    root = DEFAULT if data is None else Path(data)
    named = (root / MANIFEST).is_file() and read_manifest(root).kind == "novels"
    if folder := root if named else task_folder("doppelganger", Protocol(), data):
        return folder
    raise AficionadosError(f"There is no dataset of novels in {root}.")
