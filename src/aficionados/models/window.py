"""Shortening a context or a question that is too long for a model, without losing any span."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import replace

from aficionados.core.context import Context, Question
from aficionados.plumbing.errors import AficionadosError

SHORTEST_FRAGMENT = 40  # characters: less of a group's last sentence is not worth showing


def window(text: range, span: range, room: int) -> range:
    """Choose at most `room` positions of `text`, centred on `span`.

    If the span itself is longer than `room`, its start is kept.
    """
    centred = span.start - max(room - len(span), 0) // 2
    start = max(text.start, min(centred, text.stop - room))
    return range(start, min(start + room, text.stop))


def cut_context(context: Context, characters: int) -> Context:
    """Keep the whole words around a context's span, up to so many characters in all.

    The span is kept whole even if it is longer than that.
    """
    text, span = context.text, range(context.start, context.end)
    kept = window(range(len(text)), span, max(characters, len(span)))
    start, stop = kept.start, kept.stop
    if start and (space := text.find(" ", start - 1, span.start)) >= 0:
        start = space + 1
    if stop < len(text) and (space := text.rfind(" ", span.stop, stop + 1)) >= 0:
        stop = space
    return replace(context, text=text[start:stop], start=span.start - start, end=span.stop - start)


def cut_question(question: Question, characters: int) -> Question:
    """Shorten a question evenly: the clue and each candidate keep at most so many characters."""
    clue, *candidates = (_cut_group(group, characters) for group in _groups(question))
    return Question(clue, tuple(candidates))


def longest_group(question: Question) -> int:
    """Count the characters of the clue or of the longest candidate, whichever has more."""
    return max(sum(len(context.text) for context in group) for group in _groups(question))


def fit_question(question: Question, fits: Callable[[Question], bool]) -> Question:
    """Give a question whole if it fits a model, and otherwise its longest even cut that does.

    Raises:
        AficionadosError: Even the spans alone do not fit.
    """
    if fits(question):
        return question
    characters = largest(longest_group(question), lambda n: fits(cut_question(question, n)))
    if characters is None:
        raise AficionadosError("The model's window is too small for even a shortened question.")
    return cut_question(question, characters)


def largest(limit: int, holds: Callable[[int], bool]) -> int | None:
    """Find by bisection the largest number below `limit` for which `holds` is true, if any."""
    first_failure = bisect_left(range(limit), True, key=lambda number: not holds(number))
    return first_failure - 1 if first_failure else None


def _groups(question: Question) -> list[Sequence[Context]]:
    return [question.clue, *question.candidates]


def _cut_group(group: Sequence[Context], characters: int) -> tuple[Context, ...]:
    """Keep the first sentences that fit, and what fits of the next one around its span."""
    kept: list[Context] = []
    for context in group:
        if kept and characters < min(len(context.text), SHORTEST_FRAGMENT):
            break
        kept.append(cut_context(context, characters))
        characters -= len(context.text)
    return tuple(kept)
