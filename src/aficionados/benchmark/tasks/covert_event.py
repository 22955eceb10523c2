"""Covert events: which of ten verbs did the writer put in "finished the letter"?"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, ClassVar, Literal, Self

import numpy as np
from pydantic import Field, NonNegativeInt, PositiveInt, model_validator

from aficionados.benchmark import metrics
from aficionados.benchmark.scorer import Posed, Scorer
from aficionados.benchmark.scoring import Figures, exact_mean, pooled_mean
from aficionados.benchmark.task import (
    ABSTAINED,
    NOT_RECORDED,
    TIED,
    Data,
    Item,
    Measure,
    Outcome,
    Prediction,
    Request,
    Task,
    Trial,
)
from aficionados.benchmark.tasks.matching import DOPPELGANGER
from aficionados.core.context import Context, Question
from aficionados.dataset.lineup.questions import Row, digest
from aficionados.dataset.metonymy.covert_items import CovertEvent, read_items
from aficionados.dataset.tables import read_manifest, read_table


class Choice(Item):
    """One covert event: where the writer's verb came among the candidates."""

    kind = "covert-event"
    outcomes: ClassVar[tuple[str, ...]] = ("better", "tied", "predicted")

    item_id: str
    work_id: int
    split: Literal["development", "test"]
    candidates: PositiveInt = Field(le=1000)
    better: NonNegativeInt
    tied: NonNegativeInt
    predicted: NonNegativeInt | Literal["tie", "abstained"] | None = Field(
        default=None,
        exclude_if=lambda predicted: predicted is None,
        description="The index of the candidate that scored highest. Older results lack it.",
    )

    @property
    def name(self) -> str:
        """The item's id."""
        return f"item {self.item_id}"

    @model_validator(mode="after")
    def _possible(self) -> Self:
        if self.better + self.tied >= self.candidates:
            raise ValueError("a rank lies beyond the number of candidates")
        if isinstance(self.predicted, int) and self.predicted >= self.candidates:
            raise ValueError("the prediction lies beyond the number of candidates")
        if self.predicted == "abstained" and self.tied != self.candidates - 1:
            raise ValueError("an abstention is a tie of all the candidates")
        return self


def trials(request: Request) -> Iterator[Trial]:
    """Yield a trial for each split. A run on the test split scores the small other one too."""
    for split in sorted(read_manifest(request.folder).splits.get("covert_events", [])):
        rows = read_table(request.folder, "covert_events", split).to_pylist()
        if rows and request.split in ("test", split):
            gold = [split, [(row["item_id"], row["work_id"], row["answer"]) for row in rows]]
            yield choice_trial(rows, split, gold, _record, sample_unit)


def sample_unit(gold: Mapping[str, Any]) -> tuple[str, str]:
    """Give a question's subset, which is the prefix of its score keys, and its item's id."""
    return "" if gold["split"] == "test" else gold["split"], gold["item_id"]


def _record(row: Row, scores: np.ndarray, fields: Row) -> Choice:
    return Choice(**fields)


def choice_trial(
    rows: list[Row],
    split: str,
    gold: Any,
    record: Callable[[Row, np.ndarray, Row], Choice],
    unit_of: Callable[[Row], tuple[str, str]],
) -> Trial:
    """Make the trial that puts some covert events as questions.

    Args:
        rows: Rows of the config `covert_events`.
        split: The split that they are from.
        gold: What identifies the items and their answers.
        record: Makes an item's record from its row, its candidates' scores and a `Choice`'s fields.
        unit_of: The task's `sample_unit`.
    """
    posed = []
    for row in rows:
        clue, *others = (
            (Context(s["text"], s["start"], s["end"]),) for s in (row, *row["candidates"])
        )
        question_id = f"q{digest([row['item_id'], [c.text for (c,) in others]])}"
        # The answers of a rival set are balanced, so its items could help each other.
        family = row.get("rival_set") or row["item_id"]
        unit = unit_of({**row, "split": split})
        posed.append(Posed(question_id, Question(clue, tuple(others)), family, *unit))

    def judge(scorer: Scorer) -> Outcome:
        items = []
        for row, given in zip(rows, scorer.choices(posed), strict=True):
            scores = np.zeros(len(row["candidates"])) if given is None else given
            (better,), (tied,) = metrics.count_ahead(scores[None], [row["answer"]])
            (best,) = metrics.sole_best(scores[None])
            no_pick = "abstained" if given is None else "tie"
            fields = {name: row[name] for name in ("item_id", "work_id")} | {
                "split": split,
                "candidates": len(scores),
                "better": int(better),
                "tied": int(tied),
                "predicted": no_pick if best is None else best,
            }
            items.append(record(row, scores, fields))
        return Outcome(items)

    groups = [list(g) for each in posed for g in (each.question.clue, *each.question.candidates)]
    answers = [row["answer"] for row in rows]
    return Trial([groups], gold, judge, questions=posed, answers=answers, phrases=True)


def compute_metrics(items: Sequence[Choice]) -> Figures:
    """Score the test split and, under the prefix `development`, the other."""
    found: Figures = {}
    for split in dict.fromkeys(item.split for item in items):
        prefix, some = (
            "" if split == "test" else f"{split}.",
            [i for i in items if i.split == split],
        )
        found |= choice_figures(prefix, [(i.better, i.tied, i.candidates, i.work_id) for i in some])
        found |= abstentions(prefix, some)
    return found


def choice_figures(prefix: str, ranks: Sequence[tuple[int, int, int, int]]) -> Figures:
    """Compute MRR and accuracy from each item's `better`, `tied`, `candidates` and `work_id`."""
    better, tied, candidates, works = np.array(ranks).T
    return {
        f"{prefix}mrr": pooled_mean(metrics.expected_reciprocal_rank(better, tied), works),
        f"{prefix}accuracy": pooled_mean(metrics.expected_accuracy(better, tied), works),
        f"{prefix}chance_mrr": exact_mean(metrics.chance_reciprocal_rank(candidates)),
        f"{prefix}chance_accuracy": exact_mean(1 / candidates),
        f"{prefix}items": len(works),
    }


def abstentions(prefix: str, items: Sequence[Choice]) -> Figures:
    """Give the share of questions on which the model abstained."""
    return {f"{prefix}abstained": sum(i.predicted == "abstained" for i in items) / len(items)}


def predictions(
    read_frozen: Callable[[], Sequence[CovertEvent]],
    items: Sequence[Choice],
    request: Request | None,
) -> Iterator[Prediction]:
    """Give each item's answer and prediction as verbs, from the data or else the frozen items."""
    if request:
        tables = (read_table(request.folder, "covert_events", s) for s in {i.split for i in items})
        rows = {row["item_id"]: row for table in tables for row in table.to_pylist()}
    else:
        rows = {event.item_id: _verbs_only(event) for event in read_frozen()}
    for item in items:
        facts = {"item": item.item_id, "work_id": item.work_id, "split": item.split}
        rank = float(metrics.expected_rank(item.better, item.tied))
        if (row := rows.get(item.item_id)) is None:
            yield Prediction(facts, None, None, rank, "its verbs are known only from its data")
            continue
        answer, pick = row["candidates"][row["answer"]], item.predicted
        if pick is None and not item.better:  # an older result, whose rank tells its choice
            pick = "tie" if item.tied else row["answer"]
        if isinstance(pick, int):
            picked, note = [row["candidates"][pick]], ""
        else:
            picked, note = [], {"tie": TIED, "abstained": ABSTAINED, None: NOT_RECORDED}[pick]
        texts = ([row["text"]], [answer["text"]], [p["text"] for p in picked]) if request else None
        yield Prediction(
            facts, answer["verb"], picked[0]["verb"] if picked else None, rank, note, texts
        )


def _verbs_only(event: CovertEvent) -> Row:
    verbs = [verb for verb, _ in event.candidates]
    return {"candidates": [{"verb": verb} for verb in verbs], "answer": verbs.index(event.answer)}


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
    has_questions=True,
    sample_unit=sample_unit,
    predictions=partial(predictions, read_items),
    superseded_by="covert-event-2",
)
