"""Compares the parts of speech that stand beside names and beside nouns, as the paper does."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.preprocessing import normalize

from aficionados.benchmark.scoring import Weighted
from aficionados.core.records import CATEGORIES
from aficionados.plumbing.errors import AficionadosError
from aficionados.replication.experiments.neighbours import PENN_TAGS, count_neighbours
from aficionados.replication.experiments.settings import PAPER, STANDARD, Tagging
from aficionados.replication.frames import groups
from aficionados.replication.published import NEIGHBOURS
from aficionados.replication.runs import SavedRun
from aficionados.replication.sources import source_of
from aficionados.replication.statistics import weighted


def tag_sources(runs: Sequence[SavedRun], data: Path | None, notes: list[str]) -> pd.DataFrame:
    """Count the neighbouring parts of speech in the works that the runs were scored on.

    The authors' markup and our annotation are each tagged once, on the works of their first run.
    """
    tables = {}
    for run in runs:
        protocol = PAPER if run.result.protocol.dataset == PAPER.dataset else STANDARD
        if protocol in tables or not (test := run.tests.get("doppelganger")):
            continue
        if folder := source_of(test, data):
            settings = Tagging(works=[item.work_id for item in test.items])
            try:
                tables[protocol] = count_neighbours(settings, folder, [protocol])
            except AficionadosError as error:
                notes.append(f"Parts of speech are left out. {error}")
        else:
            notes.append(f"Parts of speech need the dataset {test.dataset}, so they are left out.")
    if not tables:
        return pd.DataFrame()
    counts = pd.concat(tables.values())
    counts.attrs["settings"] = Tagging().model_dump()
    return counts


def neighbourhoods(counts: pd.DataFrame) -> pd.DataFrame:
    """Estimate each tag's median over entities, once each entity's counts have unit length.

    The rows whose category is `gap` hold the names' median less the nouns'.
    """
    rows = []
    for keys, entities in groups(counts, "protocol"):
        scaled = dict(zip(PENN_TAGS, normalize(entities[list(PENN_TAGS)]).T, strict=True))
        ids, works = np.unique(entities["work_id"], return_inverse=True)
        members = {name: (entities["category"] == name).to_numpy() for name in CATEGORIES}
        for tag in NEIGHBOURS:
            medians: dict[str, Weighted] = {
                name: partial(_median, scaled[tag][chosen], works[chosen])
                for name, chosen in members.items()
                if chosen.any()
            }
            found = {name: weighted(median, len(ids)) for name, median in medians.items()}
            if len(medians) == 2:
                gap = partial(_difference, medians["proper"], medians["common"])
                found["gap"] = weighted(gap, len(ids))
            rows += [{**keys, "tag": tag, "category": k, **v._asdict()} for k, v in found.items()]
    return pd.DataFrame(rows)


def _median(values: np.ndarray, works: np.ndarray, weights: np.ndarray) -> np.ndarray:
    drawn = (values.repeat(row[works]) for row in weights.astype(int))
    return np.array([np.median(some) if len(some) else np.nan for some in drawn])


def _difference(a: Weighted, b: Weighted, weights: np.ndarray) -> np.ndarray:
    return a(weights) - b(weights)
