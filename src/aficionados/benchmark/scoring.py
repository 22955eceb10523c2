"""From per-item records to scores and intervals. Validation reruns exactly this."""

import statistics
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

import numpy as np

from aficionados.benchmark import metrics
from aficionados.benchmark.result import Choice, Judged, Ranks, TaskName, TaskRun
from aficionados.dataset.records import CATEGORIES

RESAMPLES = 1000
THRESHOLD = 0.5

# A statistic maps rows of cluster weights to one value a row. All ones gives the score itself.
Statistic = Callable[[np.ndarray], np.ndarray]
# With each statistic comes its number of clusters. A plain number has no interval.
Figures = dict[str, float | tuple[Statistic, int]]


def score(
    tasks: Mapping[TaskName, TaskRun], seed: int
) -> tuple[dict[str, float], dict[str, tuple[float, float]]]:
    scores, intervals = {}, {}
    for key, figure in figures(tasks).items():
        if not isinstance(figure, tuple):
            scores[key] = float(figure)
            continue
        statistic, clusters = figure
        scores[key] = float(statistic(np.ones((1, clusters)))[0])
        if clusters > 1:
            intervals[key] = interval(statistic(resamples(clusters, seed)))
    return scores, intervals


def figures(tasks: Mapping[TaskName, TaskRun]) -> Figures:
    """Every score by its key. Clusters are in sorted order, so two runs' resamples pair up."""
    found: dict[str, Figures] = {}
    for task, run in tasks.items():
        if run.kind == "metonymy":
            found[task] = _metonymy(run.items)
        elif run.kind == "covert-event":
            found[task] = _covert(run.items)
        else:
            for category in CATEGORIES:
                if works := [item for item in run.items if item.category == category]:
                    found[f"{task}.{category}"] = _matching(sorted(works, key=lambda w: w.work_id))
    return {f"{prefix}.{k}": v for prefix, some in found.items() for k, v in some.items()}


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


def work_mrr(work: Ranks) -> float:
    return _mean(metrics.expected_reciprocal_rank(work.better, work.tied))


def work_median_rank(work: Ranks) -> float:
    return statistics.median(metrics.expected_rank(work.better, work.tied).ravel().tolist())


def _mean(values: np.ndarray) -> float:
    # Centred on one of the values, so that the mean of equal values is exactly that value.
    return float(values.flat[0] + (values - values.flat[0]).mean())


def _matching(works: Sequence[Ranks]) -> Figures:
    sizes = np.array([len(work.labels) for work in works])
    mrr = np.array([work_mrr(work) for work in works])
    ranks = np.array([work_median_rank(work) for work in works])
    chance = metrics.chance_reciprocal_rank(sizes)

    def median(weights: np.ndarray) -> np.ndarray:
        drawn = np.repeat(np.tile(ranks, len(weights)), weights.ravel().astype(int))
        return np.median(drawn.reshape(weights.shape), axis=1)

    return {
        "mrr": (lambda weights: (weights * mrr).mean(axis=1), len(works)),
        "median_rank": (median, len(works)),
        "chance_mrr": chance.mean(),
        "chance_median_rank": np.median((sizes + 1) / 2),
        "entities": sizes.sum(),
        "works": len(works),
    }


def _metonymy(items: Sequence[Judged]) -> Figures:
    valid = np.array([item.valid for item in items])
    scores = np.array([-2.0 if item.score is None else item.score for item in items])
    names, targets = np.unique([item.target_id for item in items], return_inverse=True)

    def phi_of(accepted: np.ndarray) -> tuple[Statistic, int]:
        return lambda w: metrics.phi(*metrics.confusion(valid, accepted, w[:, targets])), len(names)

    tp, fp, tn, fn = metrics.confusion(valid, scores > THRESHOLD, np.ones(len(items)))
    return {
        "average_precision": (
            lambda weights: metrics.average_precision(valid, scores, weights[:, targets]),
            len(names),
        ),
        "chance_average_precision": metrics.average_precision(
            valid, np.zeros(len(items)), np.ones((1, len(items)))
        )[0],
        "phi": phi_of(scores > THRESHOLD),
        "phi_cross_validated": phi_of(metrics.cross_validated(valid, scores, targets)),
        "true_positives": tp,
        "false_positives": fp,
        "true_negatives": tn,
        "false_negatives": fn,
        "candidates": len(items),
        "unscored": sum(item.score is None for item in items),
    }


def _covert(items: Sequence[Choice]) -> Figures:
    splits = defaultdict(list)
    for item in items:
        splits[item.split].append(item)
    found: Figures = {}
    for split, chosen in splits.items():
        prefix = "" if split == "test" else f"{split}."
        found |= {prefix + key: figure for key, figure in _choices(chosen).items()}
    return found


def _choices(items: Sequence[Choice]) -> Figures:
    better, tied = np.array([(item.better, item.tied) for item in items]).T
    _, works, sizes = np.unique(
        [item.work_id for item in items], return_inverse=True, return_counts=True
    )

    def mean_of(values: np.ndarray) -> tuple[Statistic, int]:
        sums = np.bincount(works, values - values[0])
        return lambda weights: values[0] + weights @ sums / (weights @ sizes), len(sizes)

    return {
        "mrr": mean_of(metrics.expected_reciprocal_rank(better, tied)),
        "accuracy": mean_of((better == 0) / (tied + 1)),
        "chance_mrr": _mean(metrics.chance_reciprocal_rank([item.candidates for item in items])),
        "items": len(items),
    }
