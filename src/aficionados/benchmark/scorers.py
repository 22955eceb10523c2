"""What a task asks for similarities: the cosine of embeddings, or a model's own `score_pairs`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

import numpy as np

from aficionados.benchmark.calling import call_model
from aficionados.benchmark.encoder import CALL_SIZE, shuffled
from aficionados.benchmark.loading import Model
from aficionados.benchmark.metrics import TIE
from aficionados.benchmark.vectors import Matrix, cosines
from aficionados.dataset.context import Context, Group, context_key

Pairs = Sequence[tuple[Context, Context]]


class Scorer:
    """Higher is more alike, and NaN means that the model could not tell."""

    def pairs(self, pairs: Pairs) -> np.ndarray:
        """One number for each target and candidate, which the trial shows as groups of one."""
        raise NotImplementedError

    def table(self, queries: int, candidates: int) -> np.ndarray:
        """Each group of one entry of the trial's `shown` against each group of another."""
        raise NotImplementedError

    def centred(self) -> "Scorer":
        """Its tables once each entry's unit vectors have had their own mean taken away."""
        return Centred(self)


@dataclass(frozen=True)
class Centred(Scorer):
    """Worked out from cosines alone, so that sparse vectors stay sparse."""

    raw: Scorer

    def table(self, queries: int, candidates: int) -> np.ndarray:
        products = _centre(self.raw.table(queries, candidates))
        squares = (np.diag(_centre(self.raw.table(n, n))) for n in (queries, candidates))
        # A vector that is the mean has no direction, and is as like one candidate as another.
        return products / np.outer(*(np.sqrt(np.where(s < TIE, np.inf, s)) for s in squares))


def _centre(products: np.ndarray) -> np.ndarray:
    """A row or column of NaN, which had no vector, has no share in the mean."""
    known = ~np.isnan(products)
    for axis in (0, 1):
        count = np.maximum(known.sum(axis, keepdims=True), 1)
        products = products - np.nansum(products, axis, keepdims=True) / count
    return products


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

    def _column(self, pairs: Pairs) -> list[list[float]]:
        assert self.model.score_pairs
        # Tuples, which no model can reorder.
        return [[float(number)] for number in self.model.score_pairs(*zip(*pairs, strict=True))]
