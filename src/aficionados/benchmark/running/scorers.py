"""The scorers that answer a task from vectors, and from a model's own `score_pairs`."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

import numpy as np

from aficionados.benchmark.running.asking import Asker, request_key, shuffled
from aficionados.benchmark.running.cache import Answer, Request
from aficionados.benchmark.running.calling import call_pairs
from aficionados.benchmark.running.model import Model
from aficionados.benchmark.scorer import InnerProducts, Pairs, Posed, Scorer
from aficionados.benchmark.vectors import Matrix, average, cosines
from aficionados.core.context import Context, Group, context_key


@dataclass(frozen=True)
class Cosines(InnerProducts):
    """Scores by the cosine. `vectors` has a matrix for each entry of the trial's `shown`."""

    shown: Sequence[Sequence[Group]]
    vectors: Sequence[Matrix]
    _tables: dict[tuple[int, int], np.ndarray] = field(default_factory=dict)

    def choices(self, questions: Sequence[Posed]) -> list[np.ndarray | None]:
        """Give the cosine between each clue's mean vector and each candidate's."""
        row = self._rows()
        scores: list[np.ndarray | None] = []
        for posed in questions:
            groups = (posed.question.clue, *posed.question.candidates)
            means = average(self.vectors[0], [[row[c] for c in group] for group in groups])
            scores.append(cosines(means[:1], means[1:])[0])
        return scores

    def pairs(self, pairs: Pairs) -> np.ndarray:
        """Give the cosine of each target with its candidate."""
        row, vectors = self._rows(), self.vectors[0]
        blocks = [
            cosines(vectors[[row[target]]], vectors[[row[candidate] for _, candidate in some]])[0]
            for target, some in groupby(pairs, key=lambda pair: pair[0])
        ]
        return np.concatenate(blocks)

    def table(self, queries: int, candidates: int) -> np.ndarray:
        """Give the cosine of each group of one entry with each group of another."""
        if (queries, candidates) not in self._tables:
            others = None if queries == candidates else self.vectors[candidates]
            self._tables[queries, candidates] = cosines(self.vectors[queries], others)
        return self._tables[queries, candidates]

    def _rows(self) -> dict[Context, int]:
        return {context: n for n, (context,) in enumerate(self.shown[0])}


class PairScores(Scorer):
    """Scores phrases with a model's `score_pairs`. A target's candidates all come in one call."""

    def __init__(self, model: Model, seed: int = 0, cache: bool = True) -> None:
        self.asker, self.seed = _PairAsker(model, "pairs", cache), seed

    def choices(self, questions: Sequence[Posed]) -> list[np.ndarray | None]:
        """Score each phrase against each of its candidates."""
        asked = [posed.question for posed in questions]
        scores = self.pairs([(q.clue[0], group[0]) for q in asked for group in q.candidates])
        return list(np.split(scores, np.cumsum([len(q.candidates) for q in asked])[:-1]))

    def pairs(self, pairs: Pairs) -> np.ndarray:
        """Score each target against its candidate."""
        requests = self.requests(pairs)
        found = {
            pair: score
            for request, answer in zip(requests, self.asker.ask(requests), strict=True)
            for pair, score in zip(_pairs_of(request), answer.values[0].tolist(), strict=True)
        }
        return np.array([found[pair] for pair in pairs])

    def requests(self, pairs: Pairs) -> list[Request]:
        """Gather each target with its candidates. Both come in shuffled order."""
        by_target: dict[Context, list[Context]] = defaultdict(list)
        for target, candidate in dict.fromkeys(pairs):
            by_target[target].append(candidate)
        requests: list[Request] = []
        for target, candidates in by_target.items():
            order = shuffled([context_key(target) + context_key(c) for c in candidates], self.seed)
            requests.append(((target,), tuple(candidates[n] for n in order)))
        return [requests[n] for n in shuffled(list(map(request_key, requests)), self.seed)]


class _PairAsker(Asker):
    """Calls `score_pairs`. A request is a target, and then a group of all its candidates."""

    unit = "phrase"

    def call(self, requests: Sequence[Request]) -> list[Answer]:
        scores = call_pairs(self.model, [pair for r in requests for pair in _pairs_of(r)])
        blocks = np.split(scores, np.cumsum(list(map(self.size, requests)))[:-1])
        return [Answer(b[None], self.shortened(r)) for b, r in zip(blocks, requests, strict=True)]

    def size(self, request: Request) -> int:
        return len(request[1])

    def accept(self, requests: Sequence[Request], answers: Sequence[Answer]) -> list[bool]:
        """Zero is a score like any other, but a whole call of zeros may be a fault."""
        return [any(answer.values.any() for answer in answers)] * len(answers)


def _pairs_of(request: Request) -> Pairs:
    (target,), candidates = request
    return [(target, candidate) for candidate in candidates]
