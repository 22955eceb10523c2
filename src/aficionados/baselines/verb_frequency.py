"""`verb-frequency`: a control for covert events that always prefers the commoner verb."""

import re
from collections.abc import Sequence

import numpy as np

from aficionados import Context, ModelInfo
from aficionados.corpora.wordnet import load_wordnet

# The event in "began to read the letter" or "went on reading the letter".
_EVENT = re.compile(
    r"\S+ (?:(?:on|upon|of|off|up|about|in|out|down) )?(?:to ([a-z]+)|([a-z]+ing)) "
)


class VerbFrequency:
    """Ranks candidates by how common their verbs are.

    The frequencies are WordNet's, so they owe nothing to the counts that chose the distractors.
    """

    tasks = ("covert-event", "covert-event-2")
    info = ModelInfo(name="verb-frequency", dtype="float64", parameters=0, control=True)

    def embed(self, contexts: Sequence[Context]) -> np.ndarray:
        """Give each phrase a unit vector whose angle falls with its verb's frequency."""
        # A phrase with no event lies at angle 0, and the commoner an event, the nearer it lies.
        angles = np.array([1 / np.log(2 + _uses(c.text[c.start : c.end])) for c in contexts])
        return np.column_stack([np.cos(angles), np.sin(angles)])


def event_verb(phrase: str) -> str:
    """Give the base form of the verb that a candidate's phrase spells out, or an empty string."""
    found = _EVENT.match(phrase)
    return (found[1] or load_wordnet().from_gerund(found[2])) if found else ""


def _uses(phrase: str) -> float:
    wordnet, verb = load_wordnet(), event_verb(phrase)
    return wordnet.uses(verb, "verb") if wordnet.has(verb, "verb") else np.inf
