"""Computes every table that the given results and experiments allow."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from pathlib import Path

import pandas as pd

from aficionados.replication import categories, paraphrases, robustness
from aficionados.replication.correlations import correlations
from aficionados.replication.experiments import stored
from aficionados.replication.parts_of_speech import neighbourhoods, tag_sources
from aficionados.replication.runs import SavedRun, per_work


@dataclass(frozen=True)
class Findings:
    """All that the report is written from.

    A table is empty where nothing could be computed. Its estimate is in the column `value`, with
    the 95% interval in `low` and `high`. `compute_findings` shows which function makes each table.

    Attributes:
        runs: The results.
        scorers: Each model's scores for the judged paraphrases.
        further: The experiments' tables, by file name.
    """

    runs: Sequence[SavedRun]
    scorers: paraphrases.Scorers
    further: Mapping[str, pd.DataFrame]
    works: pd.DataFrame
    scores: pd.DataFrame
    gaps: pd.DataFrame
    drops: pd.DataFrame
    centring: pd.DataFrame
    correlations: pd.DataFrame
    neighbours: pd.DataFrame
    controls: pd.DataFrame
    contexts: pd.DataFrame
    splits: pd.DataFrame
    metonymy: pd.DataFrame
    rankings: pd.DataFrame
    confusions: pd.DataFrame
    precision_recall: pd.DataFrame
    training: pd.DataFrame

    def tables(self) -> dict[str, pd.DataFrame]:
        """Return the tables that are not empty, by the names of their CSV files."""
        found = {field.name: getattr(self, field.name) for field in fields(self)}
        return {k: v for k, v in found.items() if isinstance(v, pd.DataFrame) and not v.empty}


def compute_findings(
    runs: Sequence[SavedRun],
    further: Mapping[str, pd.DataFrame],
    data: Path | None,
    notes: list[str],
) -> Findings:
    """Compute the findings. Whatever has to be left out adds a line to `notes`.

    Args:
        runs: The results.
        further: The experiments' tables, by file name.
        data: The datasets, for the analyses that read the books.
        notes: A list to add to.
    """
    further = dict(further)
    if stored.NEIGHBOURS not in further:
        further[stored.NEIGHBOURS] = tag_sources(runs, data, notes)
    works, scorers = per_work(runs), paraphrases.scorers(runs)
    outcomes = robustness.collect_outcomes(runs, works, further.get(stored.RUNS, pd.DataFrame()))
    rankings = paraphrases.rankings(scorers)
    return Findings(
        runs=runs,
        scorers=scorers,
        further=further,
        works=works,
        scores=categories.scores(works),
        gaps=categories.gaps(works),
        drops=categories.drops(works),
        centring=categories.centring(runs),
        correlations=correlations(runs, data, notes),
        neighbours=neighbourhoods(further[stored.NEIGHBOURS]),
        controls=robustness.conditions(outcomes, runs),
        contexts=robustness.curves(outcomes),
        splits=robustness.splits(outcomes),
        metonymy=paraphrases.metonymy_scores(scorers),
        rankings=rankings,
        confusions=paraphrases.confusions(rankings),
        precision_recall=paraphrases.precision_recall(scorers),
        training=paraphrases.training_times(further.get(stored.TRAINING, pd.DataFrame())),
    )
