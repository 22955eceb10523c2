"""Covert events: which of ten verbs did the writer put in "finished the letter"?"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Literal, Self

import numpy as np
from pydantic import Field, NonNegativeInt, PositiveInt, model_validator

from aficionados.benchmark import metrics
from aficionados.benchmark.scorer import Scorer
from aficionados.benchmark.scoring import Figures, exact_mean, pooled_mean
from aficionados.benchmark.task import Data, Item, Measure, Outcome, Request, Task, Trial
from aficionados.benchmark.tasks.matching import DOPPELGANGER
from aficionados.core.context import Context
from aficionados.dataset.tables import read_manifest, read_table


class Choice(Item):
    """One covert event: where the writer's verb came among the candidates."""

    kind = "covert-event"
    outcomes = ("better", "tied")

    item_id: str
    work_id: int
    split: Literal["development", "test"]
    candidates: PositiveInt = Field(le=1000)
    better: NonNegativeInt
    tied: NonNegativeInt

    @property
    def name(self) -> str:
        return f"item {self.item_id}"

    @model_validator(mode="after")
    def _possible(self) -> Self:
        if self.better + self.tied >= self.candidates:
            raise ValueError("a rank lies beyond the number of candidates")
        return self


def trials(request: Request) -> Iterator[Trial]:
    """The development split is small, so a run on the test split scores it too."""
    for split in sorted(read_manifest(request.folder).splits.get("covert_events", [])):
        rows = read_table(request.folder, "covert_events", split).to_pylist()
        if rows and request.split in ("test", split):
            yield _trial(split, rows)


def _trial(split: Any, rows: list[dict[str, Any]]) -> Trial:
    def record(row: dict[str, Any], scores: np.ndarray) -> Choice:
        (better,), (tied,) = metrics.count_ahead(scores[None], [row["answer"]])
        gold = {"item_id": row["item_id"], "work_id": row["work_id"], "split": split}
        return Choice(**gold, candidates=len(scores), better=int(better), tied=int(tied))

    gold = [split, [(row["item_id"], row["work_id"], row["answer"]) for row in rows]]
    return choice_trial(rows, gold, record)


def choice_trial(
    rows: list[dict[str, Any]], gold: Any, record: Callable[[dict[str, Any], np.ndarray], Choice]
) -> Trial:
    """`record` gets each row, and the scores of its candidates."""
    # For each item, its target and then its candidates.
    shown = [
        [Context(s["text"], s["start"], s["end"]) for s in (r, *r["candidates"])] for r in rows
    ]

    def judge(scorer: Scorer) -> Outcome:
        scores = iter(scorer.pairs([(each[0], other) for each in shown for other in each[1:]]))
        own = (np.fromiter(scores, float, len(row["candidates"])) for row in rows)
        return Outcome(list(map(record, rows, own)))

    return Trial([[[context] for each in shown for context in each]], gold, judge, phrases=True)


def compute_metrics(items: Sequence[Choice]) -> Figures:
    found: Figures = {}
    for split in dict.fromkeys(item.split for item in items):
        ranks = [(i.better, i.tied, i.candidates, i.work_id) for i in items if i.split == split]
        found |= choice_figures("" if split == "test" else f"{split}.", ranks)
    return found


def choice_figures(prefix: str, ranks: Sequence[tuple[int, int, int, int]]) -> Figures:
    """For each item, `ranks` holds its `better`, `tied`, `candidates` and `work_id`."""
    better, tied, candidates, works = np.array(ranks).T
    return {
        f"{prefix}mrr": pooled_mean(metrics.expected_reciprocal_rank(better, tied), works),
        f"{prefix}accuracy": pooled_mean((better == 0) / (tied + 1), works),
        f"{prefix}chance_mrr": exact_mean(metrics.chance_reciprocal_rank(candidates)),
        f"{prefix}chance_accuracy": exact_mean(1 / candidates),
        f"{prefix}items": len(works),
    }


COVERT_EVENT = Task(
    name="covert-event",
    title="Covert event",
    about="A novelist wrote “finished reading the letter”. Shown “finished the letter”, can a "
    "model pick the missing verb from ten?",
    citation="Aficionados, from the novels of Bruera and Herbelot",
    data=Data("metonymy", "1"),
    item=Choice,
    trials=trials,
    metrics=compute_metrics,
    columns=(Measure("mrr", "MRR", "Covert event"), Measure("accuracy", "Accuracy")),
    meaning="An item earns 1 if the writer’s verb is ranked first of the ten, ½ if second, ⅓ if "
    "third, and so on: the score is this mean reciprocal rank (MRR).",
    example=(
        ("Target", "The curate finished the sermon at midnight."),
        ("The writer’s verb", "The curate finished writing the sermon at midnight."),
        ("One of nine others", "The curate finished baking the sermon at midnight."),
    ),
    cluster="work",
    cluster_titles=DOPPELGANGER.cluster_titles,
    splits=("development", "test"),
    controls=("random", "verb-frequency"),
    own_data="metonymy",
)
