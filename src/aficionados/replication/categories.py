"""Names against nouns: each category's scores, and the paired tests between them."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from aficionados.benchmark.metrics import chance_reciprocal_rank
from aficionados.replication.frames import groups
from aficionados.replication.statistics import estimate, rank_biserial, wilcoxon_p

# How each measure is pooled over works. `first_place` says that a work's median rank is 1.
MEASURES: dict[str, Any] = {
    "median_rank": np.median,
    "mrr": np.mean,
    "first_place": np.mean,
    "rsa": np.median,
}


def scores(works: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame(
        {**keys, "measure": measure, **score(rows, measure)}
        for keys, group in groups(works, "run", "task", "category")
        for measure, rows in _measured(group)
    )


def gaps(works: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame(
        {**keys, "measure": measure, **found}
        for keys, group in groups(works, "run", "task")
        for measure, rows in _measured(group)
        if (found := gap(rows, measure))
    )


def drops(works: pd.DataFrame) -> pd.DataFrame:
    """How much MRR is lost from the Doppelgänger test to the Quality test."""
    rows = []
    for keys, group in groups(works, "run", "category"):
        if len(lost := differences(group, "mrr", "task", "doppelganger", "quality")):
            rows.append({**keys, **estimate(np.mean, lost)._asdict(), "works": len(lost)})
    return pd.DataFrame(rows)


def score(works: pd.DataFrame, measure: str) -> dict[str, Any]:
    """Pool one category's works."""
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
    """The nouns' mean lead over the names, in works that have both. Positive favours nouns."""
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
    """Work by work, the measure where `column` is `a` less the measure where it is `b`."""
    wide = works.pivot(index="work_id", columns=column, values=measure).reindex(columns=[a, b])
    return (wide[a] - wide[b]).dropna().to_numpy(dtype=float)


def _measured(works: pd.DataFrame) -> Iterator[tuple[str, pd.DataFrame]]:
    works = works.assign(first_place=(works["median_rank"] == 1).astype(float))
    for measure in MEASURES:
        if len(rows := works.dropna(subset=measure)):
            yield measure, rows
