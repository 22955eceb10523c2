"""Testing a model against the rules: no memory between calls, and no looking up the test text."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy.special import stdtrit

from aficionados.benchmark.evaluate import evaluate
from aficionados.benchmark.results.result import Result
from aficionados.benchmark.running.calling import call_reader, copied
from aficionados.benchmark.running.model import Model, user_code
from aficionados.benchmark.running.readers import best_candidates, stands_apart
from aficionados.benchmark.scoring import Statistic, resamples
from aficionados.benchmark.task import category_of, chance
from aficionados.benchmark.tasks import get_task
from aficionados.benchmark.tasks.scores import figures, is_reproducible
from aficionados.benchmark.vectors import as_matrix, differ
from aficionados.leaderboard.edits import OPENERS, edited
from aficionados.plumbing.progress import notice

WORKS = 8  # of each dataset
LEAST_MARGIN = 0.05  # below which a score is never clearly above chance
LEAST_CHANGED = 0.02  # of a reader's choices: fewer may be near ties that rounding has turned
_METHODS = ("function", "score_pairs", "score_choices")  # the fields of `Model` that are called


class Call(NamedTuple):
    """A recorded call. Its `answer` is a matrix, or for a reader a list of `Reply`s."""

    method: str
    arguments: list[Any]
    answer: Any


def breaches(row: Result, load: Callable[[], Model], data: Path | None, seed: int) -> Iterator[str]:
    """Yield each reason to think that a row's model breaks a rule.

    The model scores a few works. Its calls are then made again in reverse order, which shows any
    memory, and the works are scored with small edits to their words, which defeats a look-up.

    Args:
        row: The row.
        load: Loads the model afresh.
        data: The folder of datasets.
        seed: Draws the works and the edits.
    """
    draws = np.random.RandomState(seed)
    works = _draw_works(row, draws)
    opener = OPENERS[draws.randint(len(OPENERS))]
    by_category = defaultdict(list)
    for task, held in row.tasks.items():
        characters_only = set(map(category_of, held.items)) == {"proper"}
        by_category["proper" if characters_only else None].append(task)

    def score_works(model: Model) -> list[Result]:
        run = partial(evaluate, data=data, protocol=row.protocol, sample=row.sample, cache=False)
        model = replace(model, name_characters=None)
        return [
            run(model, tasks=some, category=only, works=sorted({w for t in some for w in works[t]}))
            for only, some in by_category.items()
        ]

    notice("Scoring a sample, to test the rules.")
    calls: list[Call] = []
    plain = score_works(_wrapped(load(), partial(_record, calls)))
    notice("Making the same calls in reverse order, to the model loaded afresh.")
    model = load()
    if _remembers(model, calls, load):
        yield (
            "Its answers changed with the order of the calls. A model may keep no memory "
            "between calls, and must seed anything random."
        )
    notice("Scoring the sample with small edits to its words.")
    reworded = score_works(_wrapped(model, partial(_edit, opener)))
    for before, after in zip(plain, reworded, strict=True):
        yield from _lost_margins(before, after)


def _draw_works(row: Result, draws: np.random.RandomState) -> dict[str, list[int]]:
    """Draw each task's works, the same for all tasks on a dataset. Small tasks are run whole."""
    by_dataset: dict[str, list[int]] = {}
    for name, held in row.tasks.items():
        if get_task(name).by_work and held.dataset not in by_dataset and not row.sample:
            works = sorted({item.work_id for item in held.items})
            by_dataset[held.dataset] = draws.permutation(works)[:WORKS].tolist()
    return {name: by_dataset.get(held.dataset, []) for name, held in row.tasks.items()}


def _wrapped(model: Model, call: Callable[..., Any]) -> Model:
    """Send each of the model's calls through `call(model, method, *arguments)`."""
    offered = [m for m in _METHODS if getattr(model, m) and (m != "function" or model.has_vectors)]
    methods: dict[str, Any] = {method: partial(call, model, method) for method in offered}
    return replace(model, **methods)


def _record(calls: list[Call], model: Model, method: str, *arguments: Sequence[Any]) -> Any:
    answer = _answer(model, method, arguments)
    calls.append(Call(method, copied(arguments), answer))
    return answer[:, 0] if method == "score_pairs" else answer


def _edit(opener: str, model: Model, method: str, *arguments: Sequence[Any]) -> Any:
    return getattr(model, method)(*copied(arguments, partial(edited, opener=opener)))


def _answer(model: Model, method: str, arguments: Sequence[Any]) -> Any:
    if method == "score_choices":
        return call_reader(model, arguments[0])
    with user_code("The model"):
        output = getattr(model, method)(*copied(arguments))
        rows = [[float(number)] for number in output] if method == "score_pairs" else output
    return as_matrix(rows, len(arguments[0]))


def _remembers(model: Model, calls: Sequence[Call], load: Callable[[], Model]) -> bool:
    """Tell whether a fresh model answers the recorded calls differently in reverse order."""
    readings, backwards = [], []
    for call in reversed(calls):
        again = _answer(model, call.method, call.arguments)
        if call.method == "score_choices":
            readings.append(call)
            backwards.append(again)
        elif again.shape != call.answer.shape or differ(call.answer, again):
            return True
    readings.reverse()
    first, reverse = _choices([call.answer for call in readings]), _choices(backwards[::-1])
    if sum(a != b for a, b in zip(first, reverse, strict=True)) <= LEAST_CHANGED * len(first):
        return False
    if not model.paid:
        return True
    # A server's answers may vary by chance, which a third try in the first order shows.
    fresh = load()
    third = _choices([_answer(fresh, call.method, call.arguments) for call in readings])
    return stands_apart(reverse, first, third)


def _choices(answers: Sequence[Any]) -> list[tuple[int, ...]]:
    return [best_candidates(reply.scores or ()) for replies in answers for reply in replies]


def _lost_margins(before: Result, after: Result) -> Iterator[str]:
    """Yield a reason for each task whose clear lead over chance is more than halved by edits."""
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
    """Give the margin that luck yields once in 200 times, by Student's t, as the works are few."""
    if not isinstance(figure, Statistic) or (count := len(figure.clusters)) < 2:
        return 0.0
    error = figure.of(resamples(count, 0)).std() * np.sqrt(count / (count - 1))
    return float(error * stdtrit(count - 1, 0.995))
