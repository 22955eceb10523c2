"""Chooses the event that one sentence hides, with a model that offers `score_pairs`."""

from itertools import islice

import numpy as np

from aficionados.baselines.pairs.cues.model import EventCues, load_cues
from aficionados.benchmark.running.loading import Model
from aficionados.benchmark.running.scorers import PairScores
from aficionados.corpora.wordnet import WordNet
from aficionados.paraphrasing.candidates import is_synonym
from aficionados.paraphrasing.records import Candidate, Target
from aficionados.paraphrasing.spelling_out import HiddenEvent, can_be_hidden
from aficionados.paraphrasing.targets import new_target

VIABLE, POSSIBLE = 0.2, 0.001  # the least shares of the shortlist's probability


def choose_events(hidden: HiddenEvent, model: Model, length: int, wordnet: WordNet) -> Target:
    """`event-cues` draws up a shortlist from every verb that it knows, and the model ranks it."""
    verb, ranked = hidden.use.verb, EventCues(prior=True).likeliest(hidden.reading)
    events = list(islice((e for e in ranked if can_be_hidden(e, verb, wordnet)), length))
    pairs = [(hidden.target(), hidden.candidate(event, wordnet)) for event in events]
    scores = PairScores(model, seed=0).pairs(pairs)
    shares = np.exp(scores - np.logaddexp.reduce(scores))
    thing = " of ".join(load_cues().objects(hidden.reading))
    thing = thing if hidden.use.noun in thing else hidden.use.noun
    candidates = [
        Candidate(
            verb=events[at],
            phrase=f"{events[at]} the {thing}",
            count=0,
            evidence=[],
            score=float(shares[at]),
            verdict="viable" if shares[at] >= VIABLE else "possible",
        )
        for at in np.argsort(-scores, kind="stable")
        if shares[at] >= POSSIBLE or scores[at] == scores.max()
    ]
    passed = ranked[: ranked.index(events[-1])]
    synonyms = sorted(e for e in passed if e != verb and is_synonym(e, verb, wordnet))
    found = {"phrase": f"{verb} the {thing}", "candidates": candidates, "synonyms": synonyms}
    return new_target(hidden.use, wordnet).model_copy(update=found)
