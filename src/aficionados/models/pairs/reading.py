"""Finding the words that spell out a covert event, by comparing a candidate with its target."""

import re
from typing import NamedTuple

from aficionados.core.context import Context

_WORD = re.compile(r"\S+")
_LETTERS = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_LINKS = frozenset("to of on upon in at about with for off up".split())
_AFTER_HEAD = _LINKS | frozenset("from by that which who".split())
_DOUBLED = re.compile(r"(?:^[^aeiou]*|qu)[aeiou][^aeiouwxy]$|(?:[bdmr]mit|gin|[enr]fer|cur|pel)$")


class Reading(NamedTuple):
    """A candidate's sentence, split into five pieces around its event.

    For example: "She " | "began to " | "read" | " the letter" | " aloud."

    Attributes:
        before: The text before the candidate's span.
        lead: The span's words before the event.
        event: The verb that the candidate spells out, with no space at either end.
        thing: The verb's object, which ends the span.
        after: The text after the span.
    """

    before: str
    lead: str
    event: str
    thing: str
    after: str

    @property
    def selector(self) -> str:
        """The word that hides the event, as it is spelt: "began"."""
        return next(iter(words(self.lead)), "")

    @property
    def heads(self) -> list[str]:
        """The object's last word; or, in "a glass of wine", both "glass" and "wine"."""
        heads, found = [], words(self.thing)
        for at, word in enumerate(found):
            if word in _AFTER_HEAD and at:
                heads.append(found[at - 1])
                if word != "of":
                    return heads
        return heads + found[-1:]

    def within(self, window: int) -> "Reading":
        """Keep at most `window` words on each side of the span."""
        before = re.findall(r"\S+\s*", self.before)
        after = re.findall(r"\s*\S+", self.after)
        stuck = not self.after[:1].isspace()  # punctuation, which is no word
        return self._replace(
            before="".join(before[max(0, len(before) - window) :]),
            after="".join(after[: window + stuck]),
        )


def words(text: str) -> list[str]:
    """Split a text into lower-case words. A hyphenated word stays whole."""
    return _LETTERS.findall(text.lower())


def read_pair(target: Context, candidate: Context) -> Reading:
    """Split a candidate around its event: the words that its span has and the target's lacks.

    A "to" or a preposition before the event is no part of it. A bare phrase that replaces the verb,
    as "drink the ale" does for "finish the ale", is read as "They finish drinking the ale."
    """
    span = candidate.text[candidate.start : candidate.end]
    found = list(_WORD.finditer(span))
    if not found:
        return Reading(candidate.text[: candidate.start], "", "", "", "")
    theirs = target.text[target.start : target.end].lower().split()
    ours = [word[0].lower() for word in found]
    # The first word of the target's span selects, so it is no part of the object.
    last = len(ours) - _shared(ours[:0:-1], theirs[:0:-1])
    first = _shared(ours[: last - 1], theirs)
    if first == last - 1 and ours[first] in _LINKS and first:
        first -= 1  # "begin the essay" and "begin with the essay"
    while first and first < last - 1 and ours[first] in _LINKS:
        first += 1
    start, end = found[first].start(), found[last - 1].end()
    if span == candidate.text and not first and theirs:
        verb, *tail = ours[:last]
        return Reading("They ", f"{theirs[0]} ", " ".join([gerund(verb), *tail]), span[end:], ".")
    before, after = candidate.text[: candidate.start], candidate.text[candidate.end :]
    return Reading(before, span[:start], span[start:end], span[end:], after)


def _shared(one: list[str], other: list[str]) -> int:
    different = (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(different, min(len(one), len(other)))


def gerund(verb: str) -> str:
    """Give a verb's -ing form by spelling rules, so that no scorer needs WordNet for it."""
    if verb.endswith("ie"):
        return f"{verb[:-2]}ying"
    if verb.endswith("e") and not verb.endswith(("ee", "ye", "oe")) and verb != "be":
        return f"{verb[:-1]}ing"
    return f"{verb}{verb[-1] if _DOUBLED.search(verb) else ''}ing"
