"""From per-item records to scores and intervals. Validation reruns exactly this."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

RESAMPLES = 1000
# Another processor or precision moves a few near ties, and with them a score's third decimal.
TOLERANCE = 0.01

Weighted = Callable[[np.ndarray], np.ndarray]


class Statistic(NamedTuple):
    """A score with an interval. `of` maps rows of cluster weights to one value a row.

    Weights of one give the score itself. The clusters are sorted, so two runs' resamples pair up.
    """

    of: Weighted
    clusters: Sequence[Any]
    sizes: Sequence[int] = ()  # the items in each cluster, where the score is a mean over items


Figures = dict[str, float | Statistic]
Scores = tuple[dict[str, float], dict[str, tuple[float, float]]]  # and their intervals


def summarise(found: Figures, seed: int) -> Scores:
    scores, intervals = {}, {}
    for key, figure in found.items():
        scores[key] = value(figure)
        if isinstance(figure, Statistic) and len(figure.clusters) > 1:
            intervals[key] = interval(figure.of(resamples(len(figure.clusters), seed)))
    return scores, intervals


def value(figure: float | Statistic) -> float:
    if isinstance(figure, Statistic):
        return float(figure.of(np.ones((1, len(figure.clusters))))[0])
    return float(figure)


def pooled_mean(values: ArrayLike, clusters: ArrayLike) -> Statistic:
    """The mean over items, each of which belongs to one of the `clusters`."""
    numbers = np.asarray(values, dtype=float)
    names, members, sizes = np.unique(clusters, return_inverse=True, return_counts=True)
    sums = np.bincount(members, numbers - numbers[0])
    return Statistic(lambda w: numbers[0] + w @ sums / (w @ sizes), names.tolist(), sizes.tolist())


def exact_mean(values: np.ndarray) -> float:
    # Centred on one of the values, so that the mean of equal values is exactly that value.
    return float(values.flat[0] + (values - values.flat[0]).mean())


@lru_cache(maxsize=32)
def resamples(clusters: int, seed: int) -> np.ndarray:
    """How often each cluster is drawn, one row per bootstrap resample."""
    # RandomState's streams are fixed for ever, so old intervals can always be recomputed.
    draws = np.random.RandomState(seed).randint(clusters, size=(RESAMPLES, clusters), dtype="i8")
    weights = np.zeros((RESAMPLES, clusters))
    np.add.at(weights, (np.arange(RESAMPLES)[:, None], draws), 1)
    weights.flags.writeable = False
    return weights


def interval(resampled: np.ndarray) -> tuple[float, float]:
    low, high = np.percentile(resampled, [2.5, 97.5])
    return float(low), float(high)
