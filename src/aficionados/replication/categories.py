"""Compares names with nouns: each category's scores, and paired tests between the two.

A table called `works` here has a row for each work and category, as `runs.per_work` makes.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from aficionados.benchmark.metrics import chance_reciprocal_rank
from aficionados.benchmark.scorer import InnerProducts
from aficionados.benchmark.tasks.matching import Ranks, ranked
from aficionados.replication.frames import groups
from aficionados.replication.runs import SavedRun
from aficionados.replication.statistics import estimate, rank_biserial, wilcoxon_p

# How each measure is pooled over works. `first_place` says that a work's median rank is 1.
MEASURES: dict[str, Any] = {
    "median_rank": np.median,
    "mrr": np.mean,
    "first_place": np.mean,
    "rsa": np.median,
}


def scores(works: pd.DataFrame) -> pd.DataFrame:
    """Pool each measure over works, for every run, task and category."""
    return pd.DataFrame(
        {**keys, "measure": measure, **score(rows, measure)}
        for keys, group in groups(works, "run", "task", "category")
        for measure, rows in _measured(group)
    )


def gaps(works: pd.DataFrame) -> pd.DataFrame:
    """Test the nouns' lead over the names on each measure, for every run and task."""
    return pd.DataFrame(
        {**keys, "measure": measure, **found}
        for keys, group in groups(works, "run", "task")
        for measure, rows in _measured(group)
        if (found := gap(rows, measure))
    )


def drops(works: pd.DataFrame) -> pd.DataFrame:
    """Estimate how much MRR each run loses from the Doppelgänger test to the Quality test."""
    rows = []
    for keys, group in groups(works, "run", "category"):
        if len(lost := differences(group, "mrr", "task", "doppelganger", "quality")):
            rows.append({**keys, **estimate(np.mean, lost)._asdict(), "works": len(lost)})
    return pd.DataFrame(rows)


def score(works: pd.DataFrame, measure: str) -> dict[str, Any]:
    """Pool one measure over one category's works, with its interval and its chance level."""
    sizes = works["entities"].to_numpy()
    chance = {
        "median_rank": np.median((sizes + 1) / 2),
        "mrr": chance_reciprocal_rank(sizes).mean(),
    }
    return {
        **estimate(MEASURES[measure], works[measure])._asdict(),
        "chance": chance.get(measure, np.nan),
        "works": len(works),
        "entities": sizes.sum(),
        "contexts": np.average(works["contexts"], weights=sizes),
    }


def gap(works: pd.DataFrame, measure: str) -> dict[str, Any]:
    """Estimate the nouns' mean lead over the names, with Wilcoxon's p and its effect size.

    Only works with both categories count, and the result is empty if there are none. A positive
    lead favours nouns, whichever way the measure points.
    """
    lead = differences(works, measure, "category", "common", "proper")
    if not len(lead):
        return {}
    lead = -lead if measure == "median_rank" else lead
    effect = estimate(rank_biserial, lead)
    return {
        **estimate(np.mean, lead)._asdict(),
        **dict(zip(("effect", "effect_low", "effect_high"), effect, strict=True)),
        "p": wilcoxon_p(lead),
        "works": len(lead),
    }


def differences(works: pd.DataFrame, measure: str, column: str, a: str, b: str) -> np.ndarray:
    """Subtract, work by work, the measure where `column` is `b` from that where it is `a`."""
    wide = works.pivot(index="work_id", columns=column, values=measure).reindex(columns=[a, b])
    return (wide[a] - wide[b]).dropna().to_numpy(dtype=float)


def _measured(works: pd.DataFrame) -> Iterator[tuple[str, pd.DataFrame]]:
    """Yield each measure with the works for which it is defined."""
    works = works.assign(first_place=(works["median_rank"] == 1).astype(float))
    for measure in MEASURES:
        if len(rows := works.dropna(subset=measure)):
            yield measure, rows


@dataclass(frozen=True)
class _SavedCosines(InnerProducts):
    """A scorer that reads its cosines from a result's matrices."""

    run: SavedRun
    item: Ranks

    def table(self, queries: int, candidates: int) -> np.ndarray:
        return self.run.matrix("doppelganger", self.item, "ab"[queries] + "ab"[candidates])


def centring(runs: Sequence[SavedRun]) -> pd.DataFrame:
    """Estimate how much of the nouns' lead in MRR is left once vectors are centred.

    Returns:
        A row for each run. `raw` is the lead before centring, and `value` the lead after it.
    """
    rows = []
    for run in runs:
        works = pd.DataFrame(
            [(i.work_id, i.category, i.mrr, _centred_mrr(run, i)) for i in run.doppelganger_items],
            columns=["work_id", "category", "raw", "centred"],
        ).dropna()
        raw, centred = (
            differences(works, measure, "category", "common", "proper")
            for measure in ("raw", "centred")
        )
        if len(raw):
            lead = estimate(np.mean, centred)._asdict()
            rows.append({"run": run.label, "raw": raw.mean(), **lead, "works": len(raw)})
    return pd.DataFrame(rows)


def _centred_mrr(run: SavedRun, item: Ranks) -> float | None:
    """Return an item's centred MRR, computed from the matrices if the result lacks it."""
    if item.centred_mrr is not None or not run.matrices:
        return item.centred_mrr
    across = _SavedCosines(run, item).centred().table(0, 1)
    return ranked(across, item.work_id, item.category, item.labels, item.contexts).mrr
