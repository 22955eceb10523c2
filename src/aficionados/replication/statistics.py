"""Statistics with 95% bootstrap intervals, from the same resamples as a result's own."""

import warnings
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats

from aficionados.benchmark.metrics import TIE
from aficionados.benchmark.scoring import RESAMPLES, Weighted, interval, resamples

SEED = 0


class Estimate(NamedTuple):
    """A value and the ends of its 95% interval. NaN marks what the data leaves undefined."""

    value: float = np.nan
    low: float = np.nan
    high: float = np.nan


def weighted(statistic: Weighted, clusters: int) -> Estimate:
    """Estimate a statistic that is computed from weights, as those of `scoring` are.

    Args:
        statistic: Takes one row of weights for each resample, and returns one value for each.
        clusters: The number of things that are resampled, such as works.
    """
    if not clusters:
        return Estimate()
    value = float(statistic(np.ones((1, clusters)))[0])
    drawn = statistic(resamples(clusters, SEED))
    drawn = drawn[np.isfinite(drawn)]
    defined = clusters > 1 and len(drawn) > RESAMPLES / 2
    return Estimate(value, *interval(drawn)) if defined else Estimate(value)


def estimate(statistic: Callable[..., np.ndarray], *columns: ArrayLike) -> Estimate:
    """Estimate a statistic of columns that each hold one value for every work.

    The columns are resampled together. `statistic` takes them, and reduces them along `axis`.
    """
    arrays = [np.asarray(column, dtype=float) for column in columns]
    count = len(arrays[0])

    def drawn(weights: np.ndarray) -> np.ndarray:
        works = np.repeat(np.tile(np.arange(count), len(weights)), weights.ravel().astype(int))
        return statistic(*(array[works].reshape(weights.shape) for array in arrays), axis=-1)

    return weighted(drawn, count)


def spearman(x: np.ndarray, y: np.ndarray, axis: int = -1) -> np.ndarray:
    """Compute Spearman's rho. It is NaN for under three values, or a constant side."""
    if x.shape[axis] < 3:
        return np.full_like(x.sum(axis=axis), np.nan, dtype=float)
    with warnings.catch_warnings(action="ignore", category=stats.ConstantInputWarning):
        ranks = (stats.rankdata(values, axis=axis) for values in (x, y))
        return stats.pearsonr(*ranks, axis=axis).statistic


def rank_biserial(differences: np.ndarray, axis: int = -1) -> np.ndarray:
    """Compute the effect size of Wilcoxon's test, from -1 to 1.

    It is the sum of the positive differences' ranks less the negative ones', as a share of all.
    Differences of zero are left out.
    """
    signs = np.sign(_without_rounding_error(differences))
    ranks = stats.rankdata(abs(_without_rounding_error(differences)), axis=axis)
    ranks = abs(signs) * (ranks - (signs == 0).sum(axis=axis, keepdims=True))
    return (signs * ranks).sum(axis=axis) / np.maximum(ranks.sum(axis=axis), 1)


def wilcoxon_p(differences: ArrayLike) -> float:
    """Compute the two-sided p of Wilcoxon's signed-rank test on paired differences."""
    values = _without_rounding_error(np.asarray(differences, dtype=float))
    return float(stats.wilcoxon(values).pvalue) if values.any() else 1.0


def representational_similarity(within_a: np.ndarray, within_b: np.ndarray) -> float:
    """Correlate two parts' pairwise cosines by rank, over the pairs that both parts have."""
    upper = np.triu_indices(len(within_a), k=1)
    pairs = np.array([within_a[upper], within_b[upper]])
    return float(spearman(*pairs[:, np.isfinite(pairs).all(axis=0)]))


def _without_rounding_error(differences: np.ndarray) -> np.ndarray:
    """Round off the error that would break ties and give zeros a sign."""
    return np.round(differences / TIE) * TIE
