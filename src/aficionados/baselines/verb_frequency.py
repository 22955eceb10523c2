"""The covert-event control: always prefer the commoner verb."""

import re
from collections.abc import Sequence

import numpy as np

from aficionados import Context, ModelInfo
from aficionados.corpora.wordnet import load_wordnet

# The event in "began to read the letter" or "went on reading the letter".
_EVENT = re.compile(r"\S+ (?:(?:on|upon|of|off|up|about) )?(?:to ([a-z]+)|([a-z]+ing)) ")


class VerbFrequency:
    """Frequencies are WordNet's, so they owe nothing to the counts that chose the distractors."""

    tasks = ("covert-event",)
    info = ModelInfo(name="verb-frequency", dtype="float64", parameters=0, control=True)

    def embed(self, contexts: Sequence[Context]) -> np.ndarray:
        # A phrase with no event lies at angle 0, and the commoner an event, the nearer it lies.
        angles = np.array([1 / np.log(2 + _uses(c.text[c.start : c.end])) for c in contexts])
        return np.column_stack([np.cos(angles), np.sin(angles)])


def _uses(phrase: str) -> float:
    wordnet = load_wordnet()
    found = _EVENT.match(phrase)
    verb = (found[1] or wordnet.from_gerund(found[2])) if found else ""
    return wordnet.uses(verb, "verb") if wordnet.has(verb, "verb") else np.inf
