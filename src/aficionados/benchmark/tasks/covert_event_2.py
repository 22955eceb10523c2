"""Covert events that were read before they were kept, with rival events for one noun."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any, Self

import numpy as np
from pydantic import Field, NonNegativeInt, model_validator

from aficionados.benchmark import metrics
from aficionados.benchmark.scoring import Figures
from aficionados.benchmark.task import Data, Measure, Request, Task, Trial
from aficionados.benchmark.tasks.covert_event import (
    COVERT_EVENT,
    Choice,
    abstentions,
    choice_figures,
    choice_trial,
    predictions,
)
from aficionados.dataset.covert_event_2.items import read_items
from aficionados.dataset.covert_event_2.sources import titles
from aficionados.dataset.lineup.questions import Row
from aficionados.dataset.tables import read_table


class RivalledChoice(Choice):
    """One covert event: where the writer's verb came among all candidates, and among its rivals."""

    kind = "covert-event-2"
    outcomes = (*Choice.outcomes, "rivals_better", "rivals_tied")

    aspectual: bool
    rivals: NonNegativeInt = Field(description="The verbs of its rival set; 0 if it is in none.")
    rivals_better: NonNegativeInt
    rivals_tied: NonNegativeInt

    @model_validator(mode="after")
    def _possible_among_rivals(self) -> Self:
        ahead = self.rivals_better + self.rivals_tied
        behind = max(self.rivals, 1) - 1 - ahead
        if (
            self.rivals_better > self.better
            or self.rivals_tied > self.tied
            or not 0 <= behind < self.candidates - self.better - self.tied
        ):
            raise ValueError("the rank among rivals does not fit the rank among all candidates")
        return self


def trials(request: Request) -> Iterator[Trial]:
    """Yield the one trial that holds all of a split's items."""
    rows = read_table(request.folder, "covert_events", request.split).to_pylist()
    if rows:
        names = ("item_id", "work_id", "answer", "aspectual", "rivals")
        gold = [request.split, [[row[name] for name in names] for row in rows]]
        yield choice_trial(rows, request.split, gold, _record, sample_unit)


def sample_unit(gold: Mapping[str, Any]) -> tuple[str, str]:
    """Give a question's subset, of which this task has one, and its item's id."""
    return "", gold["item_id"]


def _record(row: Row, scores: np.ndarray, fields: Row) -> RivalledChoice:
    rivals = row["rivals"] or [row["answer"]]
    among = metrics.count_ahead(scores[None, rivals], [rivals.index(row["answer"])])
    return RivalledChoice(
        **fields,
        aspectual=row["aspectual"],
        rivals=len(row["rivals"]),
        rivals_better=int(among[0][0]),
        rivals_tied=int(among[1][0]),
    )


def compute_metrics(items: Sequence[RivalledChoice]) -> Figures:
    """Score all the items, the aspectual ones, and those of rival sets among their rivals."""
    subsets = {
        "": [(i.better, i.tied, i.candidates, i.work_id) for i in items],
        "aspectual.": [(i.better, i.tied, i.candidates, i.work_id) for i in items if i.aspectual],
        "rivals.": [
            (i.rivals_better, i.rivals_tied, i.rivals, i.work_id) for i in items if i.rivals
        ],
    }
    found: Figures = {}
    for prefix, ranks in subsets.items():
        if ranks:
            found |= choice_figures(prefix, ranks)
    return found | abstentions("", items)


COVERT_EVENT_2 = Task(
    name="covert-event-2",
    title="Covert event 2",
    about="Shown “finished the letter” in its sentence, can a model pick the novelist’s missing "
    "verb from ten, some of which also go with the noun? Among rivals, such as read and write, "
    "only the rest of the sentence can tell.",
    citation="Aficionados, from the novels of Bruera and Herbelot and of ELTeC (Burnard, 2021)",
    data=Data("covert_event_2", "1"),
    item=RivalledChoice,
    trials=trials,
    metrics=compute_metrics,
    columns=(
        Measure("mrr", "MRR", "Covert event 2"),
        Measure("accuracy", "Accuracy"),
        Measure("aspectual.mrr", "Aspectual MRR"),
        Measure("rivals.accuracy", "Accuracy among rivals"),
    ),
    meaning=COVERT_EVENT.meaning,
    example=(
        ("Target", "She broke the seal, and began the letter."),
        ("The writer’s verb", "She broke the seal, and began to read the letter."),
        ("Its rival, one of nine others", "She broke the seal, and began to write the letter."),
    ),
    cluster="work",
    cluster_titles=titles,
    splits=("development", "test"),
    controls=("random", "verb-frequency", "target-blind", "noun-only"),
    has_questions=True,
    sample_unit=sample_unit,
    predictions=partial(predictions, read_items),
)
