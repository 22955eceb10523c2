"""Rank and classification metrics that are exact under ties."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import digamma

# Cosines of one direction, reached by different sums, differ by far less than this in float64.
TIE = 1e-12


def unscored_last(scores: np.ndarray) -> np.ndarray:
    """Replace NaN with a number well below every score and every cosine."""
    return np.nan_to_num(scores, nan=2 * np.nanmin(scores, initial=-1.0))


def count_ahead(scores: np.ndarray, answers: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """Count, in each row, the wrong columns that beat the answer and that tie. NaN ranks last."""
    scores = unscored_last(scores)
    gaps = scores - scores[np.arange(len(scores)), np.asarray(answers)][:, None]
    return (gaps > TIE).sum(axis=1), (np.abs(gaps) <= TIE).sum(axis=1) - 1


def sole_best(scores: np.ndarray) -> list[int | None]:
    """Give the column with the highest score in each row, or None where several tie for it."""
    best = unscored_last(scores).argmax(axis=1)
    _, tied = count_ahead(scores, best)
    return [None if ties else column for column, ties in zip(best.tolist(), tied, strict=True)]


def expected_accuracy(better: ArrayLike, tied: ArrayLike) -> np.ndarray:
    """Give 1 for an answer ranked first alone, an equal share if it ties for first, and else 0."""
    return (np.asarray(better) == 0) / (np.asarray(tied) + 1)


def expected_rank(better: ArrayLike, tied: ArrayLike) -> np.ndarray:
    """Give the answer's rank, as the mean of the places that it shares with those tied."""
    return np.asarray(better) + 1 + np.asarray(tied) / 2


def expected_reciprocal_rank(better: ArrayLike, tied: ArrayLike) -> np.ndarray:
    """Give the mean of 1/rank over the places that the answer shares with those tied."""
    first, places = np.asarray(better) + 1, np.asarray(tied) + 1
    return np.where(places == 1, 1 / first, (digamma(first + places) - digamma(first)) / places)


def chance_reciprocal_rank(candidates: ArrayLike) -> np.ndarray:
    """Give the reciprocal rank that a random order of so many candidates earns on average."""
    return expected_reciprocal_rank(0, np.asarray(candidates) - 1)


def average_precision(valid: np.ndarray, scores: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Compute scikit-learn's average precision for each row of item weights, all at once.

    A row with no valid item gives 0.
    """
    order, ends = _thresholds(scores)
    found = np.cumsum(weights[:, order] * valid[order], axis=1)[:, ends]
    seen = np.cumsum(weights[:, order], axis=1)[:, ends]
    gained = np.diff(found, axis=1, prepend=0)
    return (gained * found / np.maximum(seen, 1)).sum(axis=1) / np.maximum(found[:, -1], 1)


def confusion(valid: np.ndarray, accepted: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Count true and false positives, then true and false negatives, for each row of weights."""
    cells = [valid & accepted, ~valid & accepted, ~valid & ~accepted, valid & ~accepted]
    return np.array(cells, dtype=float) @ weights.T


def phi(tp: np.ndarray, fp: np.ndarray, tn: np.ndarray, fn: np.ndarray) -> np.ndarray:
    """Compute phi, the Matthews correlation. It is 0 where a row or column is empty."""
    margins = (tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)
    return (tp * tn - fp * fn) / np.sqrt(np.maximum(margins, 1))


def cross_validated(valid: np.ndarray, scores: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """Accept each target's candidates by the threshold with the best phi on all other targets."""
    accepted = np.zeros(len(valid), dtype=bool)
    for target in np.unique(targets):
        held = targets == target
        if not held.all():
            accepted[held] = scores[held] > _best_threshold(valid[~held], scores[~held])
    return accepted


def _best_threshold(valid: np.ndarray, scores: np.ndarray) -> float:
    order, ends = _thresholds(scores)
    cuts = ends[:-1]
    if not len(cuts):
        return np.inf
    tp = np.cumsum(valid[order], dtype=float)[cuts]
    fp = cuts + 1 - tp
    cut = cuts[np.argmax(phi(tp, fp, (~valid).sum() - fp, valid.sum() - tp))]
    return float(scores[order[cut : cut + 2]].mean())


def _thresholds(scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Order the items from best to worst, and find the last place of each run of tied scores."""
    order = np.argsort(-scores, kind="stable")
    return order, np.append(np.flatnonzero(-np.diff(scores[order]) > TIE), len(scores) - 1)
