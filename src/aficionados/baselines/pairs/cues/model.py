"""`event-cues`: the pair scorer, and its fitted weights."""

import hashlib
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

import numpy as np
from pydantic import StrictBool

from aficionados import Context, ModelInfo
from aficionados.baselines.pairs.cues.evidence import WordEvidence
from aficionados.baselines.pairs.cues.sentence import SentenceCues
from aficionados.baselines.pairs.table import BACKGROUND, DATA, read_counts
from aficionados.corpora.senses import load_senses
from aficionados.models.options import checked
from aficionados.models.pairs.reading import Reading, read_pair
from aficionados.plumbing.files import read_text, sha256
from aficionados.plumbing.record import Record

WEIGHTS = DATA / "cue_weights.json"
_KEPT_SENTENCES = 4096


class CueWeights(Record):
    """The weights that `benchmark/pairs/fit_cues.py` fits, each by the kind of selecting word.

    Attributes:
        format: The version of the file's format.
        cues: The weight of each cue from the sentence.
        priors: The weight of each cue that holds whatever the sentence.
        classes: A weight for each class of object with each event.
    """

    format: Literal[1] = 1
    cues: dict[str, dict[str, float]]
    priors: dict[str, dict[str, float]]
    classes: dict[str, dict[str, dict[str, float]]]


@lru_cache(1)
def load_cues() -> SentenceCues:
    """Load the package's counts and WordNet once, ready to give a sentence's cues."""
    return SentenceCues(WordEvidence(read_counts()[0], load_senses()))


class EventCues:
    """Scores an event by weighing cues from the object, the verb, the subject and other nouns.

    Args:
        prior: Whether to add how likely the event is to go unsaid. A choice among all verbs needs
            that. The tasks do not, since their distractors are balanced.
    """

    @checked
    def __init__(self, prior: StrictBool = False) -> None:
        self._cues, self._prior = load_cues(), prior
        self._weights = weights = CueWeights.model_validate_json(read_text(WEIGHTS))
        self._scores = lru_cache(_KEPT_SENTENCES)(self._score_all)
        counts, revision = read_counts()
        tables = (weights.cues, weights.priors, *weights.classes.values())
        self.info = ModelInfo(
            name="event-cues",
            revision=hashlib.sha256(f"{revision} {sha256(WEIGHTS)}".encode()).hexdigest(),
            dtype="float64",
            parameters=counts.size() + sum(len(row) for each in tables for row in each.values()),
            background=f"{BACKGROUND}, and WordNet",
            settings={"prior": prior},
        )

    def score_pairs(self, targets: Sequence[Context], candidates: Sequence[Context]) -> list[float]:
        """Score each candidate's event."""
        evidence, scores = self._cues.evidence, []
        for pair in zip(targets, candidates, strict=True):
            reading = read_pair(*pair)
            place = evidence.place.get(evidence.counts.event(reading.event), -1)
            scores.append(float(self._scores(reading._replace(event=""))[place]))
        return scores

    def likeliest(self, reading: Reading) -> list[str]:
        """List every event that was counted, starting with the best fit for this sentence."""
        order = np.argsort(-self._scores(reading._replace(event=""))[:-1], kind="stable")
        return [self._cues.evidence.events[at] for at in order]

    def _score_all(self, reading: Reading) -> np.ndarray:
        kind, weights = self._cues.kind(reading), self._weights
        terms = [weights.cues[kind][name] * cue for name, cue in self._cues.of(reading).items()]
        if self._prior:
            terms += [weights.priors[kind][name] * cue for name, cue in self._cues.priors.items()]
            terms += [
                share * self._cues.evidence.vector(weights.classes[kind].get(name, {}))
                for name, share in self._cues.classes(reading).items()
            ]
        return np.sum(terms, axis=0)
