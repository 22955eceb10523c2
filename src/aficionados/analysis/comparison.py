"""Tests whether one model is better than another, on the items that both scored."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from aficionados.benchmark.metrics import TIE
from aficionados.benchmark.results.result import Result
from aficionados.benchmark.scoring import Statistic, interval, value
from aficionados.benchmark.tasks import get_task
from aficionados.leaderboard.beside import (
    Named,
    distinct_names,
    find_results,
    shared_items,
    with_items,
)
from aficionados.leaderboard.entries import cluster_titles, spread
from aficionados.leaderboard.folder import BOARD
from aficionados.leaderboard.rules import visible
from aficionados.leaderboard.views import HEADLINES
from aficionados.plumbing.errors import AficionadosError, unknown

SIGN_FLIPS = 2**14  # the most choices of signs that the permutation test tries
SIGNIFICANCE = 0.05
_CLUSTERS_PRINTED = 3


class Difference(NamedTuple):
    """The difference between two models on one score.

    Attributes:
        key: The score, such as `lineup.accuracy`.
        first: The first model's score on the shared items.
        second: The second model's.
        difference: `first` less `second`.
        interval: The difference's paired 95% bootstrap interval. None with a single work.
        p_value: From a two-sided permutation test. None with a single work.
        by_cluster: Both scores on each work, target or character. Those that move the difference
            most come first.
        covers: How the shared items differ from the whole test, such as "development split".
            Empty if they are the whole test under the standard protocol.
    """

    key: str
    first: float
    second: float
    difference: float
    interval: tuple[float, float] | None
    p_value: float | None
    by_cluster: pd.DataFrame
    covers: str

    @property
    def is_clear(self) -> bool:
        """Whether the interval leaves out zero and the p-value is below 0.05."""
        if self.interval is None or self.p_value is None:
            return False
        low, high = self.interval
        return self.p_value < SIGNIFICANCE and (low > 0 or high < 0)


@dataclass(frozen=True)
class Comparison:
    """Two results and their differences. Printing it gives a short report.

    Attributes:
        differences: A `Difference` for each score, by its key.
        names: What the report calls the two models. They always differ.
    """

    first: Result
    second: Result
    differences: dict[str, Difference]
    names: tuple[str, str]

    def to_frame(self) -> pd.DataFrame:
        """Return a row for each score, with the difference, its interval and what it covers."""
        rows = [
            (
                d.key,
                d.first,
                d.second,
                d.difference,
                *(d.interval or (None, None)),
                d.p_value,
                d.covers,
            )
            for d in self.differences.values()
        ]
        columns = ["key", "first", "second", "difference", "low", "high", "p_value", "covers"]
        return pd.DataFrame(rows, columns=columns)

    def __str__(self) -> str:
        return "\n".join(map(visible, self._report()))

    __repr__ = __str__

    def _report(self) -> Iterator[str]:
        yield " against ".join(self.names)
        tracks = self.first.track, self.second.track
        if None not in tracks and tracks[0] != tracks[1]:
            yield f"They are in different tracks: {tracks[0]} and {tracks[1]}."
        for key, d in self.differences.items():
            task, count = get_task(key.partition(".")[0]), len(d.by_cluster)
            clusters = f"{count} {task.cluster}s" if count > 1 else f"1 {task.cluster}"
            yield ""
            yield f"{key} on {clusters}: {d.first:.3f} against {d.second:.3f}, {d.difference:+.3f}"
            if d.covers:
                yield f"  Not the standard whole test: {d.covers}"
            if task.superseded_by:
                yield f"  This task is superseded by {task.superseded_by}."
            if d.interval:
                low, high = d.interval
                higher = self.names[0] if d.difference > 0 else self.names[1]
                verdict = f"{higher} is higher" if d.is_clear else "too close to call"
                yield f"  95% interval {low:+.3f} to {high:+.3f}, p = {d.p_value:.2g}: {verdict}"
            differing = d.by_cluster[d.by_cluster["difference"].abs() > TIE]
            for row in differing.head(_CLUSTERS_PRINTED).to_dict("records"):
                scores = f"{row['first']:.3f}, {row['second']:.3f}"
                items = f"; items: {row['items']}" if "items" in row else ""
                yield f"  {row['difference']:+.3f}  {row['title']} ({scores}{items})"


def compare(
    first: Named,
    second: Named,
    *,
    keys: Sequence[str] | str | None = None,
    board: str | Path = BOARD,
) -> Comparison:
    """Compare two models with paired tests, on the items that both scored.

    Args:
        first: A `Result`, its file, or the name of a row of the leaderboard, such as `bert-base`.
        second: The same. A row's name means its row under the other result's protocol.
        keys: The scores to compare, or the names of tasks for their main scores. The default is
            every shared task. A raw score is used if either result has no centred one.
        board: The leaderboard's folder.

    Returns:
        The differences, each with its interval, its p-value and what it covers.

    Raises:
        AficionadosError: If the results share no items, or either lacks one of the `keys`.
    """
    one, other = find_results([first, second], Path(board))
    name, other_name = distinct_names([first, second], [one, other])
    pairs: dict[str, tuple[Statistic, Statistic, Result]] = {}
    main_keys = {}
    for task in map(get_task, one.tasks):
        own, theirs = shared_items(one, other, task.name)
        if not own:
            continue
        # The smaller result knows why it is smaller: it may be a quick run, or a sample.
        smaller = min(one, other, key=lambda result: len(result.tasks[task.name].items))
        shared, their_scores = with_items(smaller, task.name, own), task.metrics(theirs)
        for key, score in task.metrics(own).items():
            twin = their_scores.get(key)
            if isinstance(score, Statistic) and isinstance(twin, Statistic):
                # The novels that two readers do not know may differ, and then cannot be paired.
                if list(score.clusters) != list(twin.clusters):
                    continue
                pairs[f"{task.name}.{key}"] = score, twin, shared
        if columns := [key for c in task.columns if (key := f"{task.name}.{c.key}") in pairs]:
            main_keys[task.name] = columns[0]
    if not pairs:
        raise AficionadosError(
            f"{name} and {other_name} share no items. They need a task in common, "
            "on the same data and split, under the same protocol and options."
        )
    headlines_first = sorted(main_keys, key=lambda task: task not in HEADLINES)
    asked = [keys] if isinstance(keys, str) else keys or headlines_first
    wanted = [main_keys.get(key, key) for key in asked]
    for key in wanted:
        if key not in pairs:
            raise unknown("shared score", key, pairs)
    differences = {key: _difference(key, *pairs[key]) for key in wanted}
    return Comparison(one, other, differences, (name, other_name))


def _difference(key: str, a: Statistic, b: Statistic, shared: Result) -> Difference:
    task, count = get_task(key.partition(".")[0]), len(a.clusters)
    titles = cluster_titles(task, shared.tasks[task.name].dataset)
    first, second = spread(a), spread(b)
    table = pd.DataFrame(
        {
            task.cluster: a.clusters,
            "title": [titles.get(each, str(each)) for each in a.clusters],
            "first": first.by_cluster.values(),
            "second": second.by_cluster.values(),
        }
    )
    table["difference"] = table["first"] - table["second"]
    if first.sizes:
        table["items"] = list(first.sizes.values())
    # A large gap on one item moves the score less than a small gap on many.
    weights = table["difference"].abs() * table.get("items", 1)
    table = table.loc[weights.sort_values(ascending=False, kind="stable").index]
    gap, ends, p_value = value(a) - value(b), None, None
    if count > 1:
        ends = interval(first.resampled - second.resampled)
        # Each cluster's share of the difference, found by leaving it out (the jackknife).
        without = (1 - np.eye(count)) * count / (count - 1)
        p_value = _sign_flip(count * gap - (count - 1) * (a.of(without) - b.of(without)))
    by_cluster, covers = table.reset_index(drop=True), shared.coverage(task.name)
    return Difference(key, value(a), value(b), gap, ends, p_value, by_cluster, covers)


def _sign_flip(shares: np.ndarray) -> float:
    """Return the two-sided p-value of a permutation test that flips each cluster's sign.

    Every choice of signs is tried if there are few clusters, so they give no false certainty.
    """
    count = len(shares)
    if 2**count <= SIGN_FLIPS:
        flipped = np.arange(2**count)[:, None] >> np.arange(count) & 1
    else:
        flipped = np.random.RandomState(0).randint(2, size=(SIGN_FLIPS, count))
        flipped[0] = 0
    return float(np.mean(abs((1 - 2 * flipped) @ shares) >= abs(shares.sum()) - 1e-9))
