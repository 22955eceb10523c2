"""Finds each verb's object, subject and selecting word from parts of speech alone.

A parse would err less, but costs several times as much on millions of words.
"""

from collections.abc import Iterator
from typing import NamedTuple

from aficionados.annotate.tagging import Tagged

PARTICLES = frozenset("away back down in off on out over through up together".split())
PREPOSITIONS = frozenset("at for in into on over through to upon with".split())
_BE = frozenset("be am is are was were been being 'm 're".split())
_HAVE = frozenset("have has had having 've 'd".split())
_NOUNS = ("NN", "NNS")
_OPENERS = ("DT", "PDT", "PRP$")
_MODIFIERS = ("CD", "JJ", "JJR", "JJS", "NNP", "POS", "HYPH")
_FINITE = ("VBD", "VBP", "VBZ", "MD")
_BEFORE_GERUND = frozenset("of on upon off up about with at in".split())
_PEOPLE = frozenset("me him her us them you".split())


class Clause(NamedTuple):
    """A verb and the words that depend on it, each by its position in the sentence.

    Attributes:
        verb: The verb.
        tail: The particle or preposition after it, or both, as words.
        objects: Its objects' head nouns. "A glass of wine" has two.
        subject: Its subject, if that is a common noun.
        selector: The word that takes it as a complement, as "began" does in "began to read".
        progressive: Whether it is in the progressive.
    """

    verb: int
    tail: list[str]
    objects: list[int]
    subject: int | None
    selector: int | None
    progressive: bool


def clauses(sentence: Tagged) -> Iterator[Clause]:
    """Find the clause of each verb in a sentence, except for forms of "be"."""
    for verb, tag in enumerate(sentence.tags):
        is_adjective = sentence.tag(verb - 1) in (*_OPENERS, "HYPH") and tag in ("VBG", "VBN")
        if tag.startswith("VB") and not is_adjective and sentence.word(verb) not in _BE:
            yield _clause(sentence, verb)


def _clause(sentence: Tagged, verb: int) -> Clause:
    before, auxiliaries = verb - 1, set()
    while sentence.tag(before) in ("RB", "MD") or sentence.word(before) in _BE | _HAVE:
        auxiliaries.add(sentence.word(before))
        before -= 1
    noun = before if sentence.tag(before) in _NOUNS else None
    tag, after_be = sentence.tag(verb), bool(auxiliaries & _BE)
    if tag == "VBN" and (after_be or not auxiliaries & _HAVE):  # "the letter (was) written"
        return Clause(verb, [], [] if noun is None else [noun], None, None, False)
    tail, objects = _complement(sentence, verb)
    if not objects and (fronted := _fronted_object(sentence, verb, before)) is not None:
        objects = [fronted]
    return Clause(verb, tail, objects, noun, _selector(sentence, verb), tag == "VBG" and after_be)


def _complement(sentence: Tagged, verb: int) -> tuple[list[str], list[int]]:
    if sentence.word(verb - 1) in ('"', "'") and sentence.tag(verb) == "VBD":
        return [], []  # "'No,' said the miller"
    at, tail = verb + 1, []
    if sentence.word(at) in PARTICLES and sentence.tag(at) in ("RP", "RB"):
        tail.append(sentence.word(at))
        at += 1
    bare = list(tail)
    if sentence.word(at) in PREPOSITIONS:
        tail.append(sentence.word(at))
        at += 1
    elif sentence.word(at) in _PEOPLE and sentence.tag(at + 1) in _OPENERS:  # "wrote him a note"
        at += 1
    head = _head(sentence, at)
    if head is None or sentence.tag(head + 1) in _FINITE:  # "thought the miller was"
        return bare, []
    content = _head(sentence, head + 2) if sentence.word(head + 1) == "of" else None
    return tail, [head] if content is None else [head, content]


def _head(sentence: Tagged, start: int) -> int | None:
    """Find the common noun that ends the noun phrase which starts here, if one does."""
    at = start
    while sentence.tag(at) in _OPENERS:
        at += 1
    opened, head = at > start, None
    while True:
        tag = sentence.tag(at)
        if tag in _NOUNS:
            head = at
        elif tag in ("POS", "HYPH"):
            head = None
        elif head is not None or not (tag in _MODIFIERS or (opened and tag in ("RB", "VBN"))):
            return head
        at += 1


def _fronted_object(sentence: Tagged, verb: int, before: int) -> int | None:
    """Find the noun of "the letter (that) she wrote," or of "a letter to write."."""
    if sentence.tag(verb + 1) not in (",", ".", ":") or sentence.tag(before) not in ("PRP", "TO"):
        return None
    noun = before - 1 - (sentence.word(before - 1) in ("that", "which"))
    return noun if sentence.tag(noun) in _NOUNS else None


def _selector(sentence: Tagged, verb: int) -> int | None:
    """Find the first word of "began to read", "fond of reading" or "after reading"."""
    tag, previous = sentence.tag(verb), sentence.word(verb - 1)
    if tag == "VBG" and previous in ("after", "before", "without"):
        return verb - 1
    if (tag == "VB" and previous == "to") or (tag == "VBG" and previous in _BEFORE_GERUND):
        selector, kinds = verb - 2 - (sentence.word(verb - 2) in PARTICLES), ["VB", "JJ", "NN"]
    elif tag == "VBG":
        selector, kinds = verb - 1, ["VB", "JJ"]
    else:
        return None
    selects = sentence.tag(selector)[:2] in kinds and sentence.word(selector) not in _BE
    return selector if selects else None
