"""What a task may ask of a model, whatever kind of model answers."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from aficionados.benchmark.metrics import TIE
from aficionados.core.context import Context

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
