"""Scores each candidate by the cosine between its phrase and the target's, under any model."""

import math
from collections.abc import Sequence

from aficionados.benchmark.running.encoder import Encoder
from aficionados.benchmark.running.loading import Model
from aficionados.benchmark.vectors import cosines
from aficionados.core.context import Context
from aficionados.paraphrasing.records import Candidate, Target
from aficionados.paraphrasing.settings import Ranking


def rank_targets(targets: Sequence[Target], model: Model, settings: Ranking) -> list[Target]:
    """Score each target's candidates, give them verdicts, and sort them best first.

    Candidates that the model cannot score come last, in the order that they had.
    """
    pairs = [(t.phrase, candidate.phrase) for t in targets for candidate in t.candidates]
    phrases = sorted({phrase for pair in pairs for phrase in pair})
    if not phrases:
        return list(targets)
    vectors = Encoder(model, cache=False).embed([Context(text, 0, len(text)) for text in phrases])
    row = {phrase: index for index, phrase in enumerate(phrases)}

    def scored(target: Target, candidate: Candidate) -> Candidate:
        score = cosines(vectors[[row[target.phrase]]], vectors[[row[candidate.phrase]]]).item()
        if math.isnan(score):
            return candidate.model_copy(update={"score": None, "verdict": "unscored"})
        verdict = "viable" if score > settings.viable_above else "possible"
        verdict = "rejected" if score < settings.reject_below else verdict
        return candidate.model_copy(update={"score": score, "verdict": verdict})

    def ranked(target: Target) -> Target:
        candidates = [scored(target, candidate) for candidate in target.candidates]
        candidates.sort(key=lambda c: math.inf if c.score is None else -c.score)
        return target.model_copy(update={"candidates": candidates})

    return list(map(ranked, targets))
