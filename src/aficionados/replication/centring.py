"""How much of the nouns' lead over the names is left once each part's vectors are centred."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from aficionados.benchmark.scorer import Scorer
from aficionados.benchmark.tasks.matching import Ranks, ranked
from aficionados.replication.categories import differences
from aficionados.replication.runs import Scored
from aficionados.replication.statistics import estimate

_TASK = "doppelganger"


@dataclass(frozen=True)
class _Saved(Scorer):
    run: Scored
    item: Ranks

    def table(self, queries: int, candidates: int) -> np.ndarray:
        return self.run.matrix(_TASK, self.item, "ab"[queries] + "ab"[candidates])


def centring(runs: Sequence[Scored]) -> pd.DataFrame:
    """For each run, the lead in MRR: `raw`, and centred as `value`, with its interval."""
    rows = []
    for run in runs:
        items = [item for task, item in run.items() if task == _TASK]
        works = pd.DataFrame(
            [(i.work_id, i.category, i.mrr, _centred_mrr(run, i)) for i in items],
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


def _centred_mrr(run: Scored, item: Ranks) -> float | None:
    """A result with raw ranks alone can still be centred, from its saved cosines."""
    if item.centred_mrr is not None or not run.matrices:
        return item.centred_mrr
    across = _Saved(run, item).centred().table(0, 1)
    return ranked(across, item.work_id, item.category, item.labels, item.contexts).mrr
