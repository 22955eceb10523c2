"""Invented questions, in the words that the tiny models know."""

import random

from aficionados.core.context import MASK, Context, Question

WORDS = "the a miller ferry lantern orchard quietly mended sold under and café".split()


def sentence(text, language="en"):
    start = text.index(MASK)
    return Context(text, start, start + len(MASK), True, language)


def lineup(seed=0, sentences=2, words=6):
    """The four questions of one line-up."""
    rng = random.Random(seed)

    def group():
        sides = [rng.choices(WORDS, k=words // 2) for _ in range(2 * sentences)]
        pairs = zip(sides[::2], sides[1::2], strict=True)
        return tuple(sentence(" ".join([*before, MASK, *after, "."])) for before, after in pairs)

    candidates = tuple(group() for _ in range(4))
    return [Question(group(), candidates) for _ in range(4)]


def covert_event(verbs=("mend", "sell", "light")):
    def phrase(span):
        return (Context(f"Odile {span} under a ferry.", 6, 6 + len(span)),)

    candidates = tuple(phrase(f"began to {verb} the lantern") for verb in verbs)
    return Question(phrase("began the lantern"), candidates)
