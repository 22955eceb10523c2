"""What a model picked for each question, as a frame. This is what `Result.predictions` calls."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from aficionados.benchmark.running.planning import Scope, task_folder
from aficionados.benchmark.task import Request, TaskResult, category_of, fingerprint
from aficionados.benchmark.tasks import TASKS, get_task
from aficionados.dataset.tables import read_manifest
from aficionados.plumbing.errors import AficionadosError

if TYPE_CHECKING:
    import pandas as pd

TEXTS = ("clue", "answer_text", "predicted_text")


def predictions(
    name: str, held: TaskResult[Any], scope: Scope, data: str | Path | None = None
) -> "pd.DataFrame":
    """Make the frame of one task's predictions.

    Args:
        name: The task.
        held: The result's records of that task.
        scope: The protocol, split and sample that the result was scored with.
        data: Where the task's dataset is, if the texts are wanted.
    """
    import pandas as pd

    task = get_task(name)
    if task.predictions is None:
        picking = ", ".join(other for other in TASKS if get_task(other).predictions)
        raise AficionadosError(
            f"The task {name} picks no candidate, so see its items with `to_frame({name!r})`. "
            f"There are predictions for {picking}."
        )
    request = None if data is None else _request(name, held, scope, data)
    rows = [
        {**each.facts, "answer": each.answer, "predicted": each.predicted}
        | {"rank": each.rank, "note": each.note}
        | dict(zip(TEXTS, each.texts or (), strict=False))
        for each in task.predictions(held.items, request)
    ]
    frame = pd.DataFrame(rows)
    # Nullable types keep an index a whole number where some predictions are missing.
    choices = ["answer", "predicted"]
    frame[choices] = frame[choices].astype("Int64" if task.item.kind == "lineup" else "string")
    return frame


def _request(name: str, held: TaskResult[Any], scope: Scope, data: str | Path) -> Request:
    """Ask for the result's own items, and refuse data in which they have other texts."""
    task, folder = get_task(name), task_folder(name, scope.protocol, data)
    if folder is None or read_manifest(folder).name != held.dataset:
        raise AficionadosError(
            f"The texts of {name} are in the dataset {held.dataset}, which {data} does not hold."
        )
    works = sorted({item.work_id for item in held.items}) if task.by_work else None
    request = Request(folder, scope.protocol, scope.split, works)
    if held.version is not None:
        is_same = read_manifest(folder).version == held.version
    elif scope.sample:  # the fingerprint is the sample's, but questions are found by their hashes
        is_same = True
    else:
        scored = {(item.work_id, category_of(item)) for item in held.items}
        trials = (t for t in task.trials(request) if not works or (t.work_id, t.category) in scored)
        is_same = fingerprint(trials) == held.fingerprint
    if not is_same:
        raise AficionadosError(f"{folder} is not the data on which this result scored {name}.")
    return request
