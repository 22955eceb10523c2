"""Is one model better than another? The paired difference on every task that they share."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from aficionados.benchmark.metrics import TIE
from aficionados.benchmark.results.result import Result
from aficionados.benchmark.scoring import Statistic, interval, resamples, value
from aficionados.benchmark.tasks import get_task
from aficionados.leaderboard.beside import Named, find_result, shared_items
from aficionados.leaderboard.folder import BOARD
from aficionados.leaderboard.rules import visible
from aficionados.plumbing.errors import AficionadosError, unknown

SIGN_FLIPS = 2**14


class Difference(NamedTuple):
    """One score of two models. With a single work there is no interval and no p-value."""

    key: str
    first: float
    second: float
    difference: float  # the first's score less the second's
    interval: tuple[float, float] | None
    p_value: float | None
    by_cluster: pd.DataFrame  # each work, target or character, the largest difference first


@dataclass(frozen=True)
class Comparison:
    first: Result
    second: Result
    differences: dict[str, Difference]  # by key

    def to_frame(self) -> pd.DataFrame:
        rows = [
            (*d[:4], *(d.interval or (None, None)), d.p_value) for d in self.differences.values()
        ]
        return pd.DataFrame(rows, columns=[*Difference._fields[:4], "low", "high", "p_value"])

    def __str__(self) -> str:
        return "\n".join(map(visible, self._lines()))

    __repr__ = __str__

    def _lines(self, shown: int = 3) -> Iterator[str]:
        names = self.first.model.name, self.second.model.name
        yield f"{names[0]} against {names[1]}"
        tracks = self.first.track, self.second.track
        if None not in tracks and tracks[0] != tracks[1]:
            yield f"They are in different tracks: {tracks[0]} and {tracks[1]}."
        for key, d in self.differences.items():
            task = get_task(key.partition(".")[0])
            count = f"{len(d.by_cluster)} {task.cluster}" + "s" * (len(d.by_cluster) > 1)
            yield ""
            yield f"{key} on {count}: {d.first:.3f} against {d.second:.3f}, {d.difference:+.3f}"
            if d.interval and d.p_value is not None:
                low, high = d.interval
                clear = d.p_value < 0.05 and (low > 0 or high < 0)
                verdict = f"{names[d.difference < 0]} is higher" if clear else "too close to call"
                yield f"  95% interval {low:+.3f} to {high:+.3f}, p = {d.p_value:.2g}: {verdict}"
            for row in d.by_cluster.query(f"abs(difference) > {TIE}").head(shown).itertuples():
                yield f"  {row.difference:+.3f}  {row.title} ({row.first:.3f}, {row.second:.3f})"


def compare(
    first: Named,
    second: Named,
    *,
    keys: Sequence[str] | str | None = None,
    board: str | Path = BOARD,
) -> Comparison:
    """Compare results, their files or rows' names, on the items that both scored.

    The default `keys` are each task's headline, or its raw form if either has no centred scores.
    """
    # A row's name means its row under the other result's protocol.
    one, other = (
        Result.load(each) if isinstance(each, str | Path) and Path(each).is_file() else each
        for each in (first, second)
    )
    protocol = next((r.protocol.name for r in (one, other) if isinstance(r, Result)), "standard")
    one, other = (find_result(each, Path(board), protocol) for each in (one, other))
    pairs: dict[str, tuple[Statistic, Statistic]] = {}
    headlines = []
    for name in one.tasks:
        own, theirs = shared_items(one, other, name)
        a, b = (get_task(name).metrics(items) if items else {} for items in (own, theirs))
        for key, figure in a.items():
            if isinstance(figure, Statistic) and isinstance(twin := b.get(key), Statistic):
                pairs[f"{name}.{key}"] = figure, twin
        headlines += [k for c in get_task(name).columns if (k := f"{name}.{c.key}") in pairs][:1]
    if not pairs:
        raise AficionadosError(
            f"{one.model.name} and {other.model.name} share no items. They need a task in common, "
            "on the same data and split, under the same protocol and options."
        )
    wanted = [keys] if isinstance(keys, str) else keys or headlines
    for key in (key for key in wanted if key not in pairs):
        raise unknown("shared score", key, pairs)
    return Comparison(one, other, {key: _difference(key, *pairs[key], one) for key in wanted})


def _difference(key: str, a: Statistic, b: Statistic, result: Result) -> Difference:
    task, count = get_task(key.partition(".")[0]), len(a.clusters)
    # Own books count from 1, so their ids are not Gutenberg's.
    ours = result.tasks[task.name].dataset in {"sample", *task.datasets}
    titles: Any = task.cluster_titles() if ours else {}
    table = pd.DataFrame(
        {
            task.cluster: a.clusters,
            "title": [titles.get(each, str(each)) for each in a.clusters],
            "first": a.of(count * np.eye(count)),
            "second": b.of(count * np.eye(count)),
        }
    ).eval("difference = first - second")
    table = table.sort_values("difference", key=abs, ascending=False, kind="stable")
    gap, ends, p_value = value(a) - value(b), None, None
    if count > 1:
        ends = interval(a.of(resamples(count, 0)) - b.of(resamples(count, 0)))
        # Each cluster's share of the difference, by leaving it out. Of a mean, that is its own.
        without = (1 - np.eye(count)) * count / (count - 1)
        p_value = _sign_flip(count * gap - (count - 1) * (a.of(without) - b.of(without)))
    return Difference(key, value(a), value(b), gap, ends, p_value, table.reset_index(drop=True))


def _sign_flip(shares: np.ndarray) -> float:
    """Two-sided. It tries every choice of signs if it can, so few works give no false certainty."""
    count = len(shares)
    if 2**count <= SIGN_FLIPS:
        flipped = np.arange(2**count)[:, None] >> np.arange(count) & 1
    else:
        flipped = np.random.RandomState(0).randint(2, size=(SIGN_FLIPS, count))
        flipped[0] = 0
    return float(np.mean(abs((1 - 2 * flipped) @ shares) >= abs(shares.sum()) - 1e-9))
