"""Running a row's model again, and comparing. Unlike validation, this runs a submitter's code."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from aficionados.benchmark.evaluate import evaluate
from aficionados.benchmark.results.result import Result
from aficionados.benchmark.running.loading import Model, load_model
from aficionados.benchmark.running.planning import task_folder
from aficionados.benchmark.scoring import TOLERANCE
from aficionados.benchmark.task import category_of
from aficionados.benchmark.tasks.scores import is_reproducible, score
from aficionados.benchmark.tracks import ONE_CONTEXT, WHOLE_CAST
from aficionados.dataset.tables import read_manifest
from aficionados.leaderboard.honesty import breaches
from aficionados.leaderboard.rules import why_unranked
from aficionados.leaderboard.validation import refusal
from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.progress import notice


@dataclass(frozen=True)
class Repetition:
    scores: dict[str, tuple[float, float]]  # as reported, and as rerun

    @property
    def difference(self) -> float:
        return max(abs(reported - rerun) for reported, rerun in self.scores.values())

    @property
    def agrees(self) -> bool:
        return self.difference <= TOLERANCE


def model_to_run(
    row: Result, model: str | None, options: Mapping[str, Any]
) -> tuple[str, dict[str, Any]]:
    """The row's `command` is text for readers, and is never what runs."""
    spec = model or row.model.spec
    if spec is None:
        raise AficionadosError(
            f"{row.model.name} was passed as a Python object, so the row cannot load it. "
            f"Fetch its code from {row.model.code_url}, and name it with --model."
        )
    return spec, {**row.model.options, **options}


def rerun_row(
    row: Result, spec: str, options: Mapping[str, Any], data: Path | None = None, seed: int = 0
) -> Repetition:
    """The rules are tested first, on a sample that `seed` draws, since that is quicker."""

    def load() -> Model:
        # Being paid for spares a model the check of its track, but not here.
        return replace(load_model(spec, options), paid=False).described(whiten=row.model.whiten)

    by_category = defaultdict(list)
    for task, held in row.tasks.items():
        by_category["proper" if set(map(category_of, held.items)) == {"proper"} else None].append(
            task
        )
    for task, held in row.tasks.items():
        folder = task_folder(task, row.protocol, data)
        found = read_manifest(folder) if folder else None
        if not found or (found.name, found.version) != (held.dataset, held.version):
            raise AficionadosError(
                f"Repeating {task} needs {held.dataset}, version {held.version}. "
                f"Run `aficionados build {held.dataset}`."
            )
    if reasons := list(breaches(row, load, by_category, data, seed)):
        raise refusal(f"The model {row.model.name}", reasons)
    model = load()
    if model.info.revision not in (None, row.model.revision):
        notice(f"This is revision {model.info.revision}, and the row's is {row.model.revision}.")
    scores: dict[str, float] = {}
    for category, tasks in by_category.items():
        fresh = evaluate(
            model, data=data, tasks=tasks, protocol=row.protocol, category=category, cache=False
        )
        if reasons := [reason for task in tasks for reason in why_unranked(fresh, task)]:
            raise refusal("The rerun", list(dict.fromkeys(reasons)))
        if (row.track, fresh.track) == (ONE_CONTEXT, WHOLE_CAST):
            raise refusal("The row", ["It claims the one-context track, and sees a whole cast."])
        scores |= fresh.scores
    reported = score(row.tasks, row.seed)[0]
    return Repetition(
        {key: (reported[key], scores[key]) for key in filter(is_reproducible, reported)}
    )
