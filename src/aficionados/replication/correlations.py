"""Correlates the names' scores with a work's length, cast size and spread of mentions."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from aficionados.benchmark.tasks.matching import Ranks
from aficionados.dataset.tables import read_table
from aficionados.replication.frames import where
from aficionados.replication.published import VARIABLES
from aficionados.replication.runs import SavedRun, outcome
from aficionados.replication.sources import source_of
from aficionados.replication.statistics import estimate, spearman

LEAD = "cast size's lead"


def correlations(runs: Sequence[SavedRun], data: Path | None, notes: list[str]) -> pd.DataFrame:
    """Compute Spearman's rho over works, for the names of each run's Doppelgänger test.

    Length and spread of mentions need the dataset. Without it, a line is added to `notes`.
    """
    rows = []
    for run in runs:
        casts = [item for item in run.doppelganger_items if item.category == "proper"]
        if len(casts) < 3:
            if casts:
                notes.append(f"Correlations need three works, and {run.label} has fewer.")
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
    """Read each work's length and spread of mentions. Empty if the data lacks a character."""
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
    """Subtract the stronger of the other two correlations from that with cast size."""
    others = np.fmax(spearman(ranks, length, axis), spearman(ranks, spread, axis))
    return spearman(ranks, cast, axis) - others
