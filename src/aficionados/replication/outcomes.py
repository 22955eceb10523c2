"""One work's outcome in one test, as a row of figures."""

from typing import Any

import numpy as np

from aficionados.benchmark import metrics
from aficionados.benchmark.model_info import ModelInfo
from aficionados.benchmark.running.builtin import BASELINES
from aficionados.benchmark.tasks.matching import Ranks

_SHORT = {options["name"]: name for name, (_, options) in BASELINES.items() if "name" in options}


def model_name(info: ModelInfo) -> str:
    """A baseline's short name, also where the model calls itself after its checkpoint."""
    return _SHORT.get(info.name, info.name)


def outcome(ranks: Ranks) -> dict[str, Any]:
    entities = len(ranks.labels)
    places = metrics.expected_rank(ranks.better, ranks.tied)
    return {
        "work_id": ranks.work_id,
        "category": ranks.category,
        "entities": entities,
        "contexts": np.mean(ranks.contexts),
        "median_rank": ranks.median_rank,
        "mrr": ranks.mrr,
        # The share of wrong entities that beat the right one: 0.5 by chance, whatever the cast.
        "relative_rank": (places.mean() - 1) / (entities - 1),
    }
