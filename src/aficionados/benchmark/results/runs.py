"""The runs behind a result, and which of them gave each item."""

import datetime
import json
import shlex
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from pydantic import Field, NonNegativeInt

from aficionados.benchmark.model_info import ModelInfo
from aficionados.benchmark.results.coverage import frozen_works
from aficionados.benchmark.results.environment import Environment
from aficionados.benchmark.running.builtin import takes_dtype
from aficionados.benchmark.running.planning import Scope
from aficionados.benchmark.task import TaskResult, category_of
from aficionados.benchmark.tasks import get_task
from aficionados.plumbing.record import Record


class Run(Record):
    """One of the runs that a merged result is made of."""

    date: datetime.date
    command: str
    environment: Environment
    dtype: str | None
    tasks: list[str]
    works: dict[str, list[int]] = Field(
        default={},
        exclude_if=lambda works: not works,
        description="By task, if the run did not score every work.",
    )
    counts: dict[str, NonNegativeInt] = Field(default={}, exclude_if=lambda counts: not counts)


class Step(NamedTuple):
    """One run that repeats part of a result.

    Attributes:
        tasks: The tasks that it scores.
        dtype: The value of the model's option `dtype`, or None if the model has no such option.
        category: The only category that it scores, if it is limited to one.
        works: The only works that it scores, if it is limited to some.
    """

    tasks: list[str]
    dtype: Any
    category: str | None
    works: tuple[int, ...] | None


def flag_values(command: str, flag: str) -> list[str]:
    """Give the word after each occurrence of a flag in a command."""
    return [value for word, value in pairwise(split_words(command)) if word == flag]


@lru_cache(maxsize=256)  # the leaderboard asks about each run of a row once for each task
def split_words(command: str) -> tuple[str, ...]:
    """Split a command as a shell would. One that a shell would refuse has no words."""
    with suppress(ValueError):
        return tuple(shlex.split(command))
    return ()


def read_run(run: Run, tasks: Mapping[str, TaskResult[Any]] | None) -> Run:
    """Fill in a partial run's `works`, from its own `tasks` if known, or else from its command."""
    if run.works or not {"--work", "--quick", "--language"} & set(split_words(run.command)):
        return run
    named = [int(work) for work in flag_values(run.command, "--work") if work.isdecimal()]
    works = {
        name: sorted({item.work_id for item in tasks[name].items}) if tasks else named
        for name in run.tasks
        if get_task(name).by_work
    }
    return run.model_copy(update={"works": works})


def makers(task: str, items: Sequence[Any], runs: Sequence[Run]) -> list[Run]:
    """Give for each item the run that its outcome comes from, which is the last to score it."""
    latest_first = [(run, _category(run)) for run in reversed(runs) if task in run.tasks]

    def maker(item: Any) -> Run:
        for run, category in latest_first:
            in_category = category is None or category_of(item) in (None, category)
            if in_category and (task not in run.works or item.work_id in run.works[task]):
                return run
        return runs[-1]

    return list(map(maker, items))


def _category(run: Run) -> str | None:
    if "--quick" in split_words(run.command):
        return "proper"
    return next(iter(flag_values(run.command, "--category")), None)


def dtype_option(run: Run, model: ModelInfo) -> Any:
    """Give the value of the option `dtype` that repeats a run's precision, or None."""
    if takes_dtype(model.spec, model.options):
        return run.dtype
    for option in flag_values(run.command, "--option"):
        if option.startswith("dtype="):
            with suppress(ValueError):
                return json.loads(option.removeprefix("dtype="))
    return None


def steps(
    tasks: Mapping[str, TaskResult[Any]], runs: Sequence[Run], model: ModelInfo, scope: Scope
) -> list[Step]:
    """Plan the runs that score exactly a result's items, each item in its own precision."""
    found: list[Step] = []
    dtypes = {id(run): dtype_option(run, model) for run in runs}
    # Tasks that take no category or works come last, and join any step of their precision.
    for name in sorted(tasks, key=lambda name: category_of(tasks[name].items[0]) is None):
        items, by_work = tasks[name].items, get_task(name).by_work
        cells: dict[tuple[str, str | None], set[int]] = defaultdict(set)
        for item, run in zip(items, makers(name, items, runs), strict=True):
            cell = cells[json.dumps(dtypes[id(run)]), category_of(item)]
            cell.update([item.work_id] if by_work else ())
        parts: dict[tuple[str, tuple[int, ...] | None], list[str | None]] = defaultdict(list)
        for (dtype, category), works in cells.items():
            whole = not by_work or scope.sample or works == frozen_works(name, scope, category)
            parts[dtype, None if whole else tuple(sorted(works))].append(category)
        for (dtype, chosen), categories in parts.items():
            only = categories[0] if len(categories) == 1 else None
            _add(found, Step([name], json.loads(dtype), only, chosen), categories == [None])
    return [step._replace(tasks=[name for name in tasks if name in step.tasks]) for step in found]


def _add(found: list[Step], new: Step, any_category: bool) -> None:
    for step in found:
        same_works = step.works == new.works or not get_task(new.tasks[0]).by_work
        same_category = any_category or step.category == new.category
        if step.dtype == new.dtype and same_works and same_category:
            step.tasks.extend(new.tasks)
            return
    found.append(new)
