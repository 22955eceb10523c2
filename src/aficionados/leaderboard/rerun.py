"""Running a row's model again, and comparing. Unlike validation, this runs a submitter's code."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from aficionados.benchmark.evaluate import evaluate
from aficionados.benchmark.results.result import Result
from aficionados.benchmark.results.runs import Step
from aficionados.benchmark.running.loading import load_model
from aficionados.benchmark.running.model import Model
from aficionados.benchmark.running.planning import task_folder
from aficionados.benchmark.running.submissions import with_typed_options
from aficionados.benchmark.scoring import TOLERANCE
from aficionados.benchmark.task import Item
from aficionados.benchmark.tasks.scores import is_reproducible, score
from aficionados.benchmark.tracks import ONE_CONTEXT, READER, WHOLE_CAST
from aficionados.dataset.tables import read_manifest
from aficionados.leaderboard.honesty import breaches
from aficionados.leaderboard.rules import why_not_whole
from aficionados.leaderboard.validation import refusal
from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.progress import notice


@dataclass(frozen=True)
class Repetition:
    """A row's main scores, each as it was reported and as it was rerun."""

    scores: dict[str, tuple[float, float]]

    @property
    def difference(self) -> float:
        """The largest change of any score."""
        return max(abs(reported - rerun) for reported, rerun in self.scores.values())

    @property
    def agrees(self) -> bool:
        """Whether every score is within `TOLERANCE` of the row's."""
        return self.difference <= TOLERANCE


def model_to_run(
    row: Result, model: str | None, options: Mapping[str, Any]
) -> tuple[str, dict[str, Any]]:
    """Give the MODEL and the options that repeat a row. Its `command` is never what runs.

    Args:
        row: The row.
        model: The MODEL as the user has it, if not where the row says.
        options: Those that the user typed. A `dtype` among them overrides every run's own.

    Raises:
        AficionadosError: The row names no model, or gives an option that the user must type.
    """
    spec = model or row.model.spec
    if spec is None:
        raise AficionadosError(
            f"{row.model.name} was passed as a Python object, so the row cannot load it. "
            f"Fetch its code from {row.model.code_url}, and name it with --model."
        )
    stored = {name: value for name, value in row.model.options.items() if name != "dtype"}
    return spec, with_typed_options(stored, options, "The row")


def rerun_row(
    row: Result, spec: str, options: Mapping[str, Any], data: Path | None = None, seed: int = 0
) -> Repetition:
    """Test a row's model against the rules, and then score each item in its recorded precision.

    Args:
        row: The row.
        spec: The MODEL, from `model_to_run`.
        options: Its options, from `model_to_run`.
        data: The folder of datasets.
        seed: Draws the works on which the rules are tested.

    Raises:
        AficionadosError: The data is missing, or the model breaks a rule.
    """

    def load(step: Step) -> Model:
        precision = {} if step.dtype is None else {"dtype": step.dtype}
        model = load_model(spec, precision | dict(options)).described(whiten=row.model.whiten)
        if model.answers is not None:
            raise AficionadosError("These answers were made elsewhere, so nothing can be rerun.")
        # `evaluate` skips the check of the track for paid vectors. A rerun makes it.
        return replace(model, paid=False) if model.has_vectors else model

    _require_data(row, data)
    steps = row.steps()
    if reasons := list(breaches(row, partial(load, steps[-1]), data, seed)):
        raise refusal(f"The model {row.model.name}", reasons)
    items: dict[str, list[Item]] = {task: [] for task in row.tasks}
    fresh = {}
    for step in steps:
        result = evaluate(
            load(step),
            data=data,
            tasks=step.tasks,
            protocol=row.protocol,
            works=step.works,
            category=step.category,
            sample=row.sample,
            cache=False,
        )
        _check_claims(row, result, first=step is steps[0])
        for task, held in result.tasks.items():
            items[task] += held.items
            # Only a step that holds all of a task can show that it read the frozen text.
            whole = len(held.items) == len(row.tasks[task].items)
            prints = held.fingerprint if whole else row.tasks[task].fingerprint
            fresh[task] = held.model_copy(update={"items": items[task], "fingerprint": prints})
    repeated = row.model_copy(update={"tasks": fresh})
    if reasons := [reason for task in fresh for reason in why_not_whole(repeated, task)]:
        raise refusal("The rerun", list(dict.fromkeys(reasons)))
    reported, scores = score(row.tasks, row.seed)[0], score(fresh, row.seed)[0]
    return Repetition({k: (reported[k], scores[k]) for k in reported if is_reproducible(k)})


def _require_data(row: Result, data: Path | None) -> None:
    for task, held in row.tasks.items():
        folder = task_folder(task, row.protocol, data)
        found = read_manifest(folder) if folder else None
        if not found or (found.name, found.version) != (held.dataset, held.version):
            raise AficionadosError(
                f"Repeating {task} needs {held.dataset}, version {held.version}. "
                f"Run `aficionados build {held.dataset}`."
            )


def _check_claims(row: Result, rerun: Result, first: bool) -> None:
    """Refuse a row in too strict a track, and say if the model is not quite the row's."""
    strictest_first = (ONE_CONTEXT, WHOLE_CAST, READER)
    if row.track and rerun.track in strictest_first[strictest_first.index(row.track) + 1 :]:
        sees = "a whole cast" if rerun.track == WHOLE_CAST else "whole questions"
        raise refusal("The row", [f"It claims the {row.track} track, and sees {sees}."])
    for fact in ("revision", "source_sha256") if first else ():
        here, there = getattr(rerun.model, fact), getattr(row.model, fact)
        if here and there and here != there:
            notice(f"This model's {fact} is {here}, and the row's is {there}.")
