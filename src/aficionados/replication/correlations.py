"""What makes a work's characters hard to match: its length, its cast, or uneven mentions?"""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from aficionados.benchmark.tasks.matching import Ranks
from aficionados.dataset.tables import read_table
from aficionados.replication.frames import where
from aficionados.replication.outcomes import outcome
from aficionados.replication.published import VARIABLES
from aficionados.replication.runs import Scored
from aficionados.replication.sources import source_of
from aficionados.replication.statistics import estimate, spearman

LEAD = "cast size's lead"


def correlations(runs: Sequence[Scored], data: Path | None, notes: list[str]) -> pd.DataFrame:
    """Spearman's rho over works, for the names of each run's Doppelgänger test."""
    rows = []
    for run in runs:
        casts = [i for task, i in run.items() if (task, i.category) == ("doppelganger", "proper")]
        if len(casts) < 3:
            notes += [f"Correlations need three works, and {run.label} has fewer."] * bool(casts)
            continue
        works = pd.DataFrame(map(outcome, casts)).rename(columns={"entities": "cast size"})
        folder = source_of(run.tests["doppelganger"], data)
        if traits := folder and _traits(folder, casts):
            works = works.assign(**traits)
        else:
            notes.append(
                f"Correlations with length and spread of mentions need the data of {run.label}."
            )
        rows += [{"run": run.label, **row, "works": len(works)} for row in _correlate(works)]
    return pd.DataFrame(rows)


def _traits(folder: Path, casts: Sequence[Ranks]) -> dict[str, list[float]]:
    """Nothing if the data lacks one of the characters, as it may if it has no version."""
    works = read_table(folder, "works", columns=["work_id", "words"]).to_pandas()
    words = works.set_index("work_id")["words"]
    listed = read_table(folder, "entities", columns=["work_id", "label", "category", "mentions"])
    characters = where(listed.to_pandas(), category="proper")
    mentions = characters.set_index(["work_id", "label"])["mentions"].to_dict()
    try:
        return {
            "length": [words[cast.work_id] for cast in casts],
            "spread of mentions": [
                float(np.std([mentions[cast.work_id, label] for label in cast.labels]))
                for cast in casts
            ],
        }
    except KeyError:
        return {}


def _correlate(works: pd.DataFrame) -> Iterator[dict[str, Any]]:
    for measure in ("median_rank", "relative_rank"):
        for variable in VARIABLES:
            if variable in works:
                rho = estimate(spearman, works[measure], works[variable])
                yield {"measure": measure, "variable": variable, **rho._asdict()}
    if "length" in works:
        lead = estimate(_lead, works["median_rank"], *(works[name] for name in VARIABLES))
        yield {"measure": "median_rank", "variable": LEAD, **lead._asdict()}


def _lead(
    ranks: np.ndarray, length: np.ndarray, cast: np.ndarray, spread: np.ndarray, axis: int
) -> np.ndarray:
    others = np.fmax(spearman(ranks, length, axis), spearman(ranks, spread, axis))
    return spearman(ranks, cast, axis) - others
