"""What a task asks for similarities: the cosine of embeddings, or a model's own `score_pairs`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

import numpy as np

from aficionados.benchmark.running.calling import call_model
from aficionados.benchmark.running.encoder import CALL_SIZE, shuffled
from aficionados.benchmark.running.loading import Model
from aficionados.benchmark.scorer import Pairs, Posed, Scorer
from aficionados.benchmark.vectors import Matrix, average, cosines
from aficionados.core.context import Context, Group, context_key


@dataclass(frozen=True)
class Cosines(Scorer):
    shown: Sequence[Sequence[Group]]
    vectors: Sequence[Matrix]
    _tables: dict[tuple[int, int], np.ndarray] = field(default_factory=dict)

    def pairs(self, pairs: Pairs) -> np.ndarray:
        row, vectors = {group[0]: n for n, group in enumerate(self.shown[0])}, self.vectors[0]
        blocks = [
            cosines(vectors[[row[target]]], vectors[[row[candidate] for _, candidate in some]])[0]
            for target, some in groupby(pairs, key=lambda pair: pair[0])
        ]
        return np.concatenate(blocks)

    def choices(self, questions: Sequence[Posed]) -> list[np.ndarray | None]:
        """Give the cosine between each clue's mean vector and each candidate's."""
        row = {group[0]: n for n, group in enumerate(self.shown[0])}
        scores: list[np.ndarray | None] = []
        for posed in questions:
            groups = (posed.question.clue, *posed.question.candidates)
            means = average(self.vectors[0], [[row[c] for c in group] for group in groups])
            scores.append(cosines(means[:1], means[1:])[0])
        return scores

    def table(self, queries: int, candidates: int) -> np.ndarray:
        if (queries, candidates) not in self._tables:
            others = None if queries == candidates else self.vectors[candidates]
            self._tables[queries, candidates] = cosines(self.vectors[queries], others)
        return self._tables[queries, candidates]


@dataclass(frozen=True)
class PairScores(Scorer):
    model: Model
    seed: int
    on_call: Callable[[int], object] = lambda size: None  # to show progress

    def pairs(self, pairs: Pairs) -> np.ndarray:
        distinct = list(dict.fromkeys(pairs))
        order = shuffled([context_key(a) + context_key(b) for a, b in distinct], self.seed)
        as_groups = replace(self.model, function=self._column, grouped=True)
        found: dict[tuple[Context, Context], float] = {}
        for start in range(0, len(order), CALL_SIZE):
            call = [distinct[index] for index in order[start : start + CALL_SIZE]]
            found.update(zip(call, call_model(as_groups, call)[:, 0].tolist(), strict=True))
            self.on_call(len(call))
        return np.array([found[pair] for pair in pairs])

    def choices(self, questions: Sequence[Posed]) -> list[np.ndarray | None]:
        """Score each phrase against each of its candidates."""
        asked = [posed.question for posed in questions]
        scores = self.pairs([(q.clue[0], group[0]) for q in asked for group in q.candidates])
        return list(np.split(scores, np.cumsum([len(q.candidates) for q in asked])[:-1]))

    def _column(self, pairs: Pairs) -> list[list[float]]:
        assert self.model.score_pairs
        # Tuples, which no model can reorder.
        return [[float(number)] for number in self.model.score_pairs(*zip(*pairs, strict=True))]
