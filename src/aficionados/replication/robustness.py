"""Tests whether names stay harder than nouns under other conditions and random splits."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from aficionados.benchmark.tasks.matching import Ranks, ranked
from aficionados.core.protocols import Protocol
from aficionados.replication.categories import gap, score
from aficionados.replication.experiments.settings import CONDITIONS, CURVES, PAPER, random_split
from aficionados.replication.frames import groups, where
from aficionados.replication.runs import SavedRun, outcome
from aficionados.replication.statistics import estimate

AS_PUBLISHED, *_OTHERS = CONDITIONS
EQUAL_ENTITIES = "Equal entities"
ORDER = (AS_PUBLISHED, EQUAL_ENTITIES, *_OTHERS)

# By model and protocol, the Doppelgänger test's row for each work and category.
Outcomes = dict[tuple[str, Protocol], pd.DataFrame]


def collect_outcomes(
    runs: Sequence[SavedRun], works: pd.DataFrame, reruns: pd.DataFrame
) -> Outcomes:
    """Collect the Doppelgänger scores of saved runs and of reruns, by model and protocol.

    Where both have the same model and protocol, the reruns win, so that all their rows compare.
    """
    found = {
        (run.model, run.result.protocol): where(works, run=run.label, task="doppelganger")
        for run in runs
        if "doppelganger" in run.tests
    }
    for keys, rows in groups(reruns, "model", "protocol"):
        found[keys["model"], Protocol.model_validate_json(keys["protocol"])] = rows
    return found


def conditions(outcomes: Outcomes, runs: Sequence[SavedRun]) -> pd.DataFrame:
    """Estimate the nouns' lead in MRR for each model and condition.

    Each row also gives both categories' MRR, chance level, entities and contexts.
    """
    settings = {
        (model, condition): outcomes.get((model, protocol))
        for model in _models(outcomes)
        for condition, protocol in CONDITIONS.items()
    }
    for run in runs:
        if run.result.protocol == PAPER and run.matrices:
            settings[run.model, EQUAL_ENTITIES] = pd.DataFrame(map(outcome, equal_entities(run)))
    rows = []
    for model in _models(outcomes):
        for condition in ORDER:
            works = settings.get((model, condition))
            if works is not None and not works.empty and (lead := gap(works, "mrr")):
                rows.append({"model": model, "control": condition, **lead, **_each_category(works)})
    return pd.DataFrame(rows)


def equal_entities(run: SavedRun) -> Iterator[Ranks]:
    """Rank again from the saved cosines, with as many nouns as names in each work."""
    items = run.doppelganger_items
    sizes = {(item.work_id, item.category): len(item.labels) for item in items}
    for item in items:
        if kept := min(sizes.get((item.work_id, name), 0) for name in ("proper", "common")):
            across = run.matrix("doppelganger", item, "ab")[:kept, :kept]
            contexts = [part[:kept] for part in item.contexts]
            yield ranked(across, item.work_id, item.category, item.labels[:kept], contexts)


def curves(outcomes: Outcomes) -> pd.DataFrame:
    """Estimate MRR for each number of contexts, where every entity has that same number."""
    return pd.DataFrame(
        {
            "model": model,
            "protocol": protocol.name,
            **keys,
            **score(rows, "mrr"),
            "contexts": protocol.contexts,
        }
        for model in _models(outcomes)
        for protocol in CURVES
        for keys, rows in groups(outcomes.get((model, protocol), pd.DataFrame()), "category")
    )


def splits(outcomes: Outcomes) -> pd.DataFrame:
    """Estimate the MRR that random splits gain over the midpoint, paired by work."""
    found = []
    for model in _models(outcomes):
        random = [
            rows.assign(seed=protocol.split_seed)
            for (name, protocol), rows in outcomes.items()
            if name == model and protocol == random_split(protocol.split_seed or 0)
        ]
        if random and (model, PAPER) in outcomes:
            for keys, rows in groups(pd.concat(random), "category"):
                midpoint = where(outcomes[model, PAPER], **keys)
                if both := set(midpoint["work_id"]) & set(rows["work_id"]):
                    paired = (table[table["work_id"].isin(both)] for table in (midpoint, rows))
                    found.append({"model": model, **keys, **_against_midpoint(*paired)})
    return pd.DataFrame(found)


def _against_midpoint(midpoint: pd.DataFrame, random: pd.DataFrame) -> dict[str, Any]:
    by_seed = random.groupby("seed")
    gained = random.groupby("work_id")["mrr"].mean() - midpoint.set_index("work_id")["mrr"]
    return {
        **estimate(np.mean, gained)._asdict(),
        "works": len(gained),
        "splits": by_seed.ngroups,
        "midpoint_mrr": midpoint["mrr"].mean(),
        "random_mrr": by_seed["mrr"].mean().mean(),
        "lowest_mrr": by_seed["mrr"].mean().min(),
        "highest_mrr": by_seed["mrr"].mean().max(),
        "midpoint_rank": midpoint["median_rank"].median(),
        "random_rank": by_seed["median_rank"].median().mean(),
    }


def _each_category(works: pd.DataFrame) -> dict[str, float]:
    return {
        f"{keys['category']}_{'mrr' if name == 'value' else name}": value
        for keys, rows in groups(works, "category")
        for name, value in score(rows, "mrr").items()
        if name in ("value", "chance", "entities", "contexts")
    }


def _models(outcomes: Outcomes) -> list[str]:
    return list(dict.fromkeys(model for model, _ in outcomes))
