"""One call of a model. It gets copies, and its output is checked before anything rests on it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from aficionados.benchmark.model_kinds import Reply
from aficionados.benchmark.running.model import Model, user_code
from aficionados.benchmark.scorer import Pairs
from aficionados.benchmark.vectors import Matrix, as_matrix, first_not_finite, misaligned
from aficionados.core.context import Context, Group, Question
from aficionados.plumbing.errors import AficionadosError

_RETRIED = 8  # inputs of a call that changed its list


def call_model(model: Model, inputs: Sequence[Any]) -> Matrix:
    """Call `embed` on contexts, or `embed_groups` on groups, and give one row for each."""
    rows, changed = _call(model, inputs)
    if changed and len(inputs) > 1:
        # Emptying the list is harmless, and sorting it is not. Another order tells them apart.
        step = 1 if model.grouped else max(1, len(inputs) // _RETRIED)
        order = np.roll(np.arange(0, len(inputs), step), 1)
        if misaligned(rows[order], _call(model, [inputs[index] for index in order.tolist()])[0]):
            raise AficionadosError(
                "The model changed the list that it was given, and its rows are not in the order "
                "of that list. Work on a copy, as `sorted` gives, and return row i for input i."
            )
    return rows


def call_pairs(model: Model, pairs: Pairs) -> np.ndarray:
    """Call `score_pairs`, and give one number for each pair."""
    assert model.score_pairs
    # Tuples, which no model can reorder.
    targets, candidates = (tuple(map(replace, side)) for side in zip(*pairs, strict=True))
    with user_code("The model"):
        scores = np.array([float(number) for number in model.score_pairs(targets, candidates)])
    if len(scores) != len(pairs):
        raise AficionadosError(
            f"The model returned {len(scores)} scores for {len(pairs)} pairs. "
            "It must return one number per pair."
        )
    if (bad := first_not_finite(scores[:, None])) is not None:
        raise AficionadosError(
            f"The model returned NaN or infinite values, first for {pairs[bad][1].text[:500]!r}."
        )
    return scores


def call_reader(model: Model, questions: Sequence[Question]) -> list[Reply]:
    """Call `score_choices`, and give a checked `Reply` for each question."""
    assert model.score_choices
    with user_code("The model"):
        output = model.score_choices(tuple(map(copied, questions)))
        replies = _one_each(output, len(questions), "question")
    return [
        checked_reply(reply, len(q.candidates), f"the clue {q.clue[0].text[:200]!r}")
        for reply, q in zip(replies, questions, strict=True)
    ]


def call_namer(model: Model, clues: Sequence[Group]) -> list[Reply]:
    """Call `name_characters`, and give a `Reply` for each clue."""
    assert model.name_characters
    with user_code("The model"):
        names = _one_each(model.name_characters(tuple(copied(clues))), len(clues), "clue")
    return [n if isinstance(n, Reply) else Reply(text=str(n or "")) for n in names]


def checked_reply(given: Any, candidates: int, place: str) -> Reply:
    """Turn scores, None or a `Reply` into a `Reply` that has one finite float per candidate."""
    reply = given if isinstance(given, Reply) else Reply(given)
    if reply.scores is None:
        return reply
    try:
        scores = [] if isinstance(reply.scores, str | dict) else list(map(float, reply.scores))
    except (TypeError, ValueError):
        scores = []
    if len(scores) != candidates or not np.isfinite(scores).all():
        raise AficionadosError(
            f"The answer for {place} is {str(reply.scores)[:200]}. It must be {candidates} finite "
            "numbers, one per candidate, or None to abstain."
        )
    return replace(reply, scores=scores)


def copied(given: Any, copy: Any = replace) -> Any:
    """Copy a context, a question, or nested sequences of them, applying `copy` to each context."""
    if isinstance(given, Context):
        return copy(given)
    if isinstance(given, Question):
        candidates = (tuple(copied(group, copy)) for group in given.candidates)
        return Question(tuple(copied(given.clue, copy)), tuple(candidates))
    return [copied(each, copy) for each in given]


def _one_each(output: Any, count: int, unit: str) -> list[Any]:
    answers = [] if output is None else list(output)
    if len(answers) != count:
        raise AficionadosError(
            f"The model returned {len(answers)} answers for {count} {unit}s. "
            f"It must return one per {unit}, which may be None."
        )
    return answers


def _call(model: Model, inputs: Sequence[Any]) -> tuple[Matrix, bool]:
    """Give the rows, and whether the model changed its list."""
    given = copied(inputs)
    before = list(given)
    with user_code("The model"):
        output = model.function(given)
    unit = "group" if model.grouped else "context"
    rows = as_matrix(output, len(inputs), unit)
    if (bad := first_not_finite(rows)) is not None:
        context = inputs[bad][0] if model.grouped else inputs[bad]
        raise AficionadosError(
            f"The model returned NaN or infinite values, first for the {unit} with the span "
            f"{context.start} to {context.end} of {context.text[:500]!r}. "
            f"For a {unit} that it cannot represent, it should return zeros."
        )
    return rows, list(map(id, given)) != list(map(id, before))
