"""The checks of a reader, on invented questions. Each returns advice if it finds a fault."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from aficionados.benchmark.running.calling import call_namer, call_reader
from aficionados.benchmark.running.model import Model
from aficionados.benchmark.running.readers import best_candidates
from aficionados.benchmark.tasks import get_task
from aficionados.benchmark.vectors import differ
from aficionados.core.context import MASK, Context, Question
from aficionados.plumbing.errors import AficionadosError

# For each of four people, a sentence for the line-up and one for the clue.
_PEOPLE = (
    ("{} hauled in the nets and steered the boat home.", "At dawn {} put the boat out to sea."),
    ("{} took the loaves out of the oven.", "All night {} kneaded dough for the bread."),
    ("{} felt the sick child's pulse.", "“Give the patient this medicine,” said {}."),
    ("{} climbed into the pulpit.", "On Sunday {} preached a long sermon in the church."),
)
_EVENTS = (("letter", "writing"), ("soup", "eating"), ("wine", "drinking"), ("song", "singing"))
_LONG = 60  # times the usual length, which is past the limits of 512 and 1,024 tokens


def noted_for(model: Model) -> set[str]:
    """Name the checks whose findings are only notes. A paid reader may vary by chance."""
    by_chance = {"reader: same input, same output", "reader: order and batch"}
    return {"reader: easy questions", *(by_chance if model.paid else ())}


def _shape(model: Model) -> None:
    call_reader(model, _questions(model)[:2])
    if model.name_characters:
        call_namer(model, [_questions(model)[0].clue])


def _repeatable(model: Model) -> str | None:
    if _differ(_scores(model, _questions(model)), _scores(model, _questions(model))):
        return (
            "Two equal calls gave different scores. Turn dropout and sampling off, seed anything "
            "random, and keep no state between calls."
        )
    return None


def _independent(model: Model) -> str | None:
    questions = _questions(model)
    alone = [row for question in reversed(questions) for row in _scores(model, [question])]
    if _differ(_scores(model, questions), alone[::-1]):
        return (
            "A question's scores depend on the others in the call, or on their order. Answer each "
            "on its own, and return answer i for question i."
        )
    return None


def _easy(model: Model) -> str | None:
    picks = list(map(best_candidates, _scores(model, _questions(model))))
    if not any(picks):
        return "It abstained on every question. A reasoning model may need more tokens."
    if len(set(picks)) == 1:
        return "It gave the same answer to four easy questions whose answers differ."
    return None


def _long_input(model: Model) -> None:
    first = _questions(model)[0]
    groups = [
        tuple(replace(c, text=" ".join([c.text] * _LONG)) for c in group)
        for group in (first.clue, *first.candidates)
    ]
    try:
        call_reader(model, [Question(groups[0], tuple(groups[1:]))])
    except AficionadosError as error:
        raise AficionadosError(
            f"On a long question: {error} Shorten the clue and the candidates evenly."
        ) from error


READER_CHECKS = {
    "reader: shape and finite values": _shape,
    "reader: same input, same output": _repeatable,
    "reader: order and batch": _independent,
    "reader: easy questions": _easy,
    "reader: long input": _long_input,
}


def _questions(model: Model) -> list[Question]:
    """Make four questions, on characters if the model takes such a task, and else on events."""
    if any(get_task(task).masked for task in model.tasks):
        lineup = tuple((_context(shown, MASK),) for shown, _ in _PEOPLE)
        return [Question((_context(clue, MASK),), lineup) for _, clue in _PEOPLE]
    return [
        Question(
            (_context("She {}.", f"finished the {noun}"),),
            tuple((_context("She {}.", f"finished {verb} the {noun}"),) for _, verb in _EVENTS),
        )
        for noun, _ in _EVENTS
    ]


def _context(template: str, span: str) -> Context:
    start = template.index("{}")
    return Context(template.format(span), start, start + len(span), masked=span == MASK)


def _scores(model: Model, questions: Sequence[Question]) -> list[Sequence[float]]:
    return [reply.scores or () for reply in call_reader(model, questions)]


def _differ(one: Sequence[Sequence[float]], other: Sequence[Sequence[float]]) -> bool:
    if list(map(len, one)) != list(map(len, other)):
        return True
    a, b = (np.array([row for row in rows if row]) for rows in (one, other))
    return bool(a.size) and differ(a, b)
