"""Testing the rules on a sample: no memory between calls, and no looking up the test text."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from scipy.special import stdtrit

from aficionados.benchmark.evaluate import evaluate
from aficionados.benchmark.results.result import Result
from aficionados.benchmark.running.loading import Model, user_code
from aficionados.benchmark.scoring import Statistic, resamples
from aficionados.benchmark.task import chance
from aficionados.benchmark.tasks import get_task
from aficionados.benchmark.tasks.scores import figures, is_reproducible
from aficionados.benchmark.vectors import Matrix, as_matrix, differ
from aficionados.core.context import Context
from aficionados.leaderboard.edits import OPENERS, edited
from aficionados.plumbing.progress import notice

WORKS = 8  # of each dataset
LEAST_MARGIN = 0.05  # below which a score is never clearly above chance

Call = tuple[str, list[list[Any]], Matrix]  # the model's method, its arguments and answer


def breaches(
    row: Result,
    load: Callable[[], Model],
    runs: Mapping[Any, list[str]],
    data: Path | None,
    seed: int,
) -> Iterator[str]:
    """Why the model breaks a rule. `runs` holds the row's tasks, by the category that it scored."""
    draws = np.random.RandomState(seed)
    works = _sample(row, draws)
    opener = OPENERS[draws.randint(len(OPENERS))]

    def on_sample(model: Model) -> list[Result]:
        run = partial(evaluate, model, data=data, protocol=row.protocol, cache=False)
        return [
            run(tasks=tasks, category=category, works=sorted({w for t in tasks for w in works[t]}))
            for category, tasks in runs.items()
        ]

    notice("Scoring a sample, to test the rules.")
    calls: list[Call] = []
    plain = on_sample(_recording(load(), calls))
    notice("Making the same calls in reverse order, to the model loaded afresh.")
    model = load()
    for method, arguments, answer in reversed(calls):
        with user_code("The model"):
            again = _rows(method, getattr(model, method)(*_copied(arguments)), len(arguments[0]))
        if again.shape != answer.shape or differ(answer, again):
            yield (
                "Its answers changed with the order of the calls. A model may keep no memory "
                "between calls, and must seed anything random."
            )
            break
    notice("Scoring the sample with small edits to its words.")
    for before, after in zip(plain, on_sample(_editing(model, opener)), strict=True):
        yield from _lost_margins(before, after)


def _sample(row: Result, draws: np.random.RandomState) -> dict[str, list[int]]:
    """For each task its works, the same for all tasks on one dataset. Small tasks are run whole."""
    by_dataset: dict[str, list[int]] = {}
    for name, held in row.tasks.items():
        if get_task(name).by_work and held.dataset not in by_dataset:
            works = sorted({item.work_id for item in held.items})
            by_dataset[held.dataset] = draws.permutation(works)[:WORKS].tolist()
    return {name: by_dataset.get(held.dataset, []) for name, held in row.tasks.items()}


def _wrapped(model: Model, wrap: Callable[[str], Callable[..., Any]]) -> Model:
    pairs = wrap("score_pairs") if model.score_pairs else None
    return replace(model, function=wrap("function"), score_pairs=pairs)


def _recording(model: Model, calls: list[Call]) -> Model:
    def call(method: str, *arguments: Sequence[Any]) -> Any:
        output = getattr(model, method)(*_copied(arguments))
        answer = _rows(method, output, len(arguments[0]))
        calls.append((method, _copied(arguments), answer))
        return answer[:, 0] if method == "score_pairs" else answer

    return _wrapped(model, lambda method: partial(call, method))


def _editing(model: Model, opener: str) -> Model:
    def call(method: str, *arguments: Sequence[Any]) -> Any:
        return getattr(model, method)(*_copied(arguments, partial(edited, opener=opener)))

    return _wrapped(model, lambda method: partial(call, method))


def _copied(arguments: Sequence[Any], each: Callable[[Context], Context] = replace) -> Any:
    """Lists of contexts, or of groups of them, with `each` applied to every context."""
    return [each(x) if isinstance(x, Context) else _copied(x, each) for x in arguments]


def _rows(method: str, output: Any, count: int) -> Matrix:
    return as_matrix([[float(x)] for x in output] if method == "score_pairs" else output, count)


def _lost_margins(before: Result, after: Result) -> Iterator[str]:
    found = figures(before.tasks)
    for name in before.tasks:
        for column in get_task(name).columns:
            key = f"{name}.{column.key}"
            level = chance(column, key, before.scores)
            if key in found and is_reproducible(key) and level is not None:
                margin, kept = before.scores[key] - level, after.scores[key] - level
                if margin >= max(LEAST_MARGIN, _by_luck(found[key])) and kept < margin / 2:
                    yield (
                        f"With small edits to the words, {key} on the sample falls from "
                        f"{before.scores[key]:.3f} to {after.scores[key]:.3f}, and chance is "
                        f"{level:.3f}. A model may not look up or learn the test text."
                    )
                    break


def _by_luck(figure: Statistic | float) -> float:
    """The margin that luck gives once in 200 times, by Student's t, since the works are few."""
    if not isinstance(figure, Statistic) or (count := len(figure.clusters)) < 2:
        return 0.0
    error = figure.of(resamples(count, 0)).std() * np.sqrt(count / (count - 1))
    return float(error * stdtrit(count - 1, 0.995))
