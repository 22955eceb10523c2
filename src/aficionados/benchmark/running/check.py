"""Trying a model on invented sentences, before hours are spent on it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeVar

import numpy as np

from aficionados.benchmark.running.calling import call_model, call_pairs
from aficionados.benchmark.running.check_readers import READER_CHECKS, noted_for
from aficionados.benchmark.running.model import Model
from aficionados.benchmark.tasks import get_task
from aficionados.benchmark.vectors import Matrix, check_widths, differ, lengths, stack
from aficionados.core.context import MASK, Context
from aficionados.plumbing.errors import AficionadosError

# Braces mark the span. The lengths differ widely, so that padding shows.
_TEXTS = (
    "{The miller} laughed.",
    "Nobody in the village had seen {the doctor} since the night of the storm.",
    "“Bring the horses round,” said {the captain}, and someone ran to the door.",
    "She began {the letter} twice.",
    "It was late when {the widow} came down to the kitchen, lit the fire, put the kettle on, and "
    "sat at the table to count what little money was left after a long and bitter winter.",
    "They sold {the house} at last, and went to live by the sea with an old friend.",
    "At the café by the river—or so the story goes—{the child} asked for bread and milk.",
    "He gave the book to {the soldier}",
)
_CLAUSES = (
    "and then at dawn {the dog} slept by the warm fire for an hour",
    "and then after dark {the dog} swam in the cold sea for an hour",
)
# Past the usual limits of 512 and 1,024 tokens, and still quick for a model with none.
_FILLER = "the rain fell on the road and the wind rose over the hill, " * 85
_TARGET = Context("She finished the letter.", 4, 23)
T = TypeVar("T")


class Finding(NamedTuple):
    """The outcome of one check, with advice if it is not "ok"."""

    check: str
    outcome: Literal["ok", "note", "FAILED"]
    advice: str = ""


@dataclass(frozen=True)
class _Probe:
    """Calls the model directly, since the harness would shuffle and cache."""

    model: Model
    masked: bool

    def __call__(self, texts: Sequence[str]) -> Matrix:
        contexts = list(map(self._context, texts))
        if self.model.score_pairs and not self.masked:
            return call_pairs(self.model, [(_TARGET, c) for c in contexts])[:, None]
        return call_model(self.model, [[c] for c in contexts] if self.model.grouped else contexts)

    def _context(self, text: str) -> Context:
        start, end = text.index("{"), text.index("}")
        words = text[start + 1 : end]
        shown = MASK if self.masked else words
        before, after = (part.replace(words, shown) for part in (text[:start], text[end + 1 :]))
        return Context(before + shown + after, len(before), len(before + shown), self.masked)


def check_model(model: Model) -> Iterator[Finding]:
    """Try a model on invented input, and yield the outcome of each check.

    Each of its methods is tried, but only on the kinds of context that its tasks use.
    """
    if model.answers is not None:
        yield Finding("answers", "ok", f"{len(model.answers):,} were read.")
        return
    probes = [
        _Probe(model, masked)
        for masked in {get_task(task).masked for task in model.tasks}
        if model.has_vectors or (model.score_pairs and not masked)
    ]
    checks: dict[str, Callable[[_Probe], str | None]] = {
        "shape and finite values": _shape,
        "same input, same output": _repeatable,
        "order": _order,
        **({} if model.grouped else {"batch": _batch}),
        "repeated words": _repeated_words,
        "long input": _long_input,
    }
    if probes:
        # A model that truncates still gets a fair score, only a lower one.
        yield from _run_checks(checks, probes, only_noted={"long input"})
    if model.score_choices:
        yield from _run_checks(READER_CHECKS, [model], only_noted=noted_for(model))
    if not (model.info.revision or model.paid):
        yield Finding(
            "revision",
            "note",
            "State one with `evaluate --revision`, or in the model's `info`. That turns the "
            "cache on, so a stopped run resumes and a second run reuses the answers.",
        )


def _run_checks(
    checks: Mapping[str, Callable[[T], str | None]], subjects: Sequence[T], only_noted: set[str]
) -> Iterator[Finding]:
    """Run each check, which returns advice if it finds a fault. An error always fails it."""
    for number, (name, check) in enumerate(checks.items()):
        try:
            advice = next(filter(None, map(check, subjects)), "")
            failed = bool(advice) and name not in only_noted
        except AficionadosError as error:
            advice, failed = str(error), True
        yield Finding(name, "FAILED" if failed else "note" if advice else "ok", advice)
        if failed and number < 2:
            return  # with a wrong shape or no repeatability, every later check would fail too


def _shape(probe: _Probe) -> None:
    check_widths([probe(_TEXTS), probe(_TEXTS[:2] if probe.model.grouped else _TEXTS[:1])])


def _repeatable(probe: _Probe) -> str | None:
    if differ(probe(_TEXTS), probe(_TEXTS)):
        return (
            "Two equal calls gave different vectors. Turn dropout off with `model.eval()`, "
            "seed anything random, and keep no state between calls."
        )
    return None


def _order(probe: _Probe) -> str | None:
    order = np.array([5, 2, 7, 0, 6, 1, 3, 4])
    if differ(probe(_TEXTS)[order], probe([_TEXTS[index] for index in order])):
        return (
            "The vectors changed with the order of the input. Return row i for input i: if you "
            "sort by length, undo it. Give columns a fixed meaning, such as a word's hash."
        )
    return None


def _batch(probe: _Probe) -> str | None:
    if differ(probe(_TEXTS), stack([probe([text]) for text in _TEXTS])):
        return (
            "A context's vector depends on the others in the call. Leave padding out of attention "
            "and of means. A model that must see contexts together offers `embed_groups`."
        )
    return None


def _repeated_words(probe: _Probe) -> str | None:
    one, two = _CLAUSES
    texts = [f"{one} {_plain(two)}", f"{_plain(one)} {two}", f"{two} {_plain(one)}"]
    if probe.masked:
        # The span is always on the first mask, so the model need only bear the others.
        try:
            probe(texts[::2])
        except AficionadosError as error:
            return f"With two masks in a context: {error} Represent only the one at `start`."
        return None
    vectors = probe([*texts, _plain(texts[0]).replace("warm fire", "{warm fire}")])
    second, swapped, elsewhere = (_apart(vectors, 0, row) for row in (1, 2, 3))
    # A bag of words, or a model that ignores the span, rightly gives both the same vector.
    if swapped and elsewhere and not second:
        return (
            "Two occurrences of the same words got the same vector, though the model heeds the "
            "span and word order. Use `start` and `end`: a search finds the first occurrence."
        )
    return None


def _long_input(probe: _Probe) -> str | None:
    cut = "Cut a long context to the model's limit around its span, not from its end."
    try:
        vectors = probe([*_TEXTS[1:3], *(_FILLER + text for text in _TEXTS[1:3])])
    except AficionadosError as error:
        raise AficionadosError(f"On {len(_FILLER.split()):,} words: {error} {cut}") from error
    if _apart(vectors, 0, 1) and not _apart(vectors, 2, 3, 0):
        return f"The model did not see a span that came after {len(_FILLER.split()):,} words. {cut}"
    return None


def _plain(text: str) -> str:
    return text.replace("{", "").replace("}", "")


def _apart(vectors: Matrix, a: int, b: int, share: float = 1e-4) -> bool:
    return bool(lengths(vectors[[a]] - vectors[[b]])[0] > share * lengths(vectors[[a]])[0])
