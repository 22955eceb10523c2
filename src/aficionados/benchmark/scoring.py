"""Scores with intervals: means over items, and a bootstrap that resamples whole clusters."""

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
    """A score that can be resampled, to give an interval or a paired difference.

    Attributes:
        of: Takes rows of weights, one column per cluster, and gives the score under each row.
            Weights of one give the score itself.
        clusters: The works or targets that are resampled. They are sorted, so that two runs'
            resamples pair up.
        sizes: The number of items in each cluster, if the score is a mean over items.
    """

    of: Weighted
    clusters: Sequence[Any]
    sizes: Sequence[int] = ()


Figures = dict[str, float | Statistic]
Scores = tuple[dict[str, float], dict[str, tuple[float, float]]]  # and their intervals


def summarise(found: Figures, seed: int) -> Scores:
    """Give each figure's value and, if it has several clusters, its 95% interval."""
    scores, intervals = {}, {}
    for key, figure in found.items():
        scores[key] = value(figure)
        if isinstance(figure, Statistic) and len(figure.clusters) > 1:
            intervals[key] = interval(figure.of(resamples(len(figure.clusters), seed)))
    return scores, intervals


def value(figure: float | Statistic) -> float:
    """Give a figure's value on the items as they are, without resampling."""
    if isinstance(figure, Statistic):
        return float(figure.of(np.ones((1, len(figure.clusters))))[0])
    return float(figure)


def pooled_mean(values: ArrayLike, clusters: ArrayLike) -> Statistic:
    """Make the statistic for a mean over items, each of which belongs to one of the `clusters`."""
    numbers = np.asarray(values, dtype=float)
    names, members, sizes = np.unique(clusters, return_inverse=True, return_counts=True)
    sums = np.bincount(members, numbers - numbers[0])
    return Statistic(lambda w: numbers[0] + w @ sums / (w @ sizes), names.tolist(), sizes.tolist())


def exact_mean(values: np.ndarray) -> float:
    """Average some values, so that the mean of equal values is exactly that value."""
    return float(values.flat[0] + (values - values.flat[0]).mean())


@lru_cache(maxsize=32)
def resamples(clusters: int, seed: int) -> np.ndarray:
    """Give how often each cluster is drawn, in one row per bootstrap resample."""
    # RandomState's streams are fixed for ever, so old intervals can always be recomputed.
    draws = np.random.RandomState(seed).randint(clusters, size=(RESAMPLES, clusters), dtype="i8")
    weights = np.zeros((RESAMPLES, clusters))
    np.add.at(weights, (np.arange(RESAMPLES)[:, None], draws), 1)
    weights.flags.writeable = False
    return weights


def interval(resampled: np.ndarray) -> tuple[float, float]:
    """Give the central 95% of a score's resampled values."""
    low, high = np.percentile(resampled, [2.5, 97.5])
    return float(low), float(high)
