"""Every table of findings that the given runs and further tables allow."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from pathlib import Path

import pandas as pd

from aficionados.replication import categories, paraphrases, robustness
from aficionados.replication.centring import centring
from aficionados.replication.correlations import correlations
from aficionados.replication.experiments import stored
from aficionados.replication.parts_of_speech import neighbourhoods, tag_sources
from aficionados.replication.runs import Scored, per_work


@dataclass(frozen=True)
class Findings:
    """A table is empty where nothing could be computed. Its estimate is `value`, `low`, `high`."""

    runs: Sequence[Scored]
    scorers: paraphrases.Scorers
    further: Mapping[str, pd.DataFrame]
    works: pd.DataFrame
    scores: pd.DataFrame
    gaps: pd.DataFrame
    drops: pd.DataFrame
    centring: pd.DataFrame
    correlations: pd.DataFrame
    neighbours: pd.DataFrame
    conditions: pd.DataFrame
    contexts: pd.DataFrame
    splits: pd.DataFrame
    metonymy: pd.DataFrame
    rankings: pd.DataFrame
    confusions: pd.DataFrame
    precision_recall: pd.DataFrame
    training: pd.DataFrame

    def tables(self) -> dict[str, pd.DataFrame]:
        found = {field.name: getattr(self, field.name) for field in fields(self)}
        found["controls"] = found.pop("conditions")  # the name of its file since the first release
        return {k: v for k, v in found.items() if isinstance(v, pd.DataFrame) and not v.empty}


def find(
    runs: Sequence[Scored], further: Mapping[str, pd.DataFrame], data: Path | None, notes: list[str]
) -> Findings:
    """Whatever has to be left out adds a line to `notes`."""
    further = dict(further)
    if stored.NEIGHBOURS not in further:
        further[stored.NEIGHBOURS] = tag_sources(runs, data, notes)
    works, scorers = per_work(runs), paraphrases.scorers(runs)
    outcomes = robustness.gather(runs, works, further.get(stored.RUNS, pd.DataFrame()))
    rankings = paraphrases.rankings(scorers)
    return Findings(
        runs=runs,
        scorers=scorers,
        further=further,
        works=works,
        scores=categories.scores(works),
        gaps=categories.gaps(works),
        drops=categories.drops(works),
        centring=centring(runs),
        correlations=correlations(runs, data, notes),
        neighbours=neighbourhoods(further[stored.NEIGHBOURS]),
        conditions=robustness.conditions(outcomes, runs),
        contexts=robustness.curves(outcomes),
        splits=robustness.splits(outcomes),
        metonymy=paraphrases.metonymy_scores(scorers),
        rankings=rankings,
        confusions=paraphrases.confusions(rankings),
        precision_recall=paraphrases.precision_recall(scorers),
        training=paraphrases.training_times(further.get(stored.TRAINING, pd.DataFrame())),
    )
