"""The scores of a whole result, from its tasks' item records. Validation reruns exactly this."""

from collections.abc import Mapping
from typing import Any

from aficionados.benchmark.scoring import Figures, Scores, summarise
from aficionados.benchmark.tasks import get_task


def score(tasks: Mapping[str, Any], seed: int) -> Scores:
    """Compute scores and 95% intervals from item records.

    Args:
        tasks: A result's `tasks`.
        seed: Fixes the bootstrap.
    """
    return summarise(figures(tasks), seed)


def figures(tasks: Mapping[str, Any]) -> Figures:
    """Give every metric of a result's `tasks` by its full key, before any resampling."""
    return {
        f"{name}.{key}": figure
        for name, held in tasks.items()
        for key, figure in get_task(name).metrics(held.items).items()
    }


def is_reproducible(key: str) -> bool:
    """Tell whether two runs can be held to `TOLERANCE` on a score. Ranks and phi move in steps."""
    return key.endswith((".mrr", ".centred_mrr")) or key == get_task(key.partition(".")[0]).headline
