"""The line-up: which of four characters is a clue about?"""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from aficionados.benchmark import metrics
from aficionados.benchmark.scorer import Posed, Scorer
from aficionados.benchmark.scoring import Figures, Statistic, exact_mean, pooled_mean
from aficionados.benchmark.task import (
    ABSTAINED,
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
from aficionados.core.context import DEFAULT_LANGUAGE, MASK, Context, Question
from aficionados.core.language import fold
from aficionados.dataset import eltec
from aficionados.dataset.lineup.questions import Row
from aficionados.dataset.lineup.reading import NovelRows, read_lineups
from aficionados.dataset.lineup.sampling import CANDIDATES
from aficionados.plumbing.errors import AficionadosError

CHANCE = 1 / CANDIDATES
PROBES = 4  # the most mentioned characters of a novel, whom a reader is asked to name
NAME_WORDS = 8  # of a reader's reply count as its answer, so that a list of guesses earns nothing


class LineupChoice(Item):
    """One question of a line-up, and how the model ranked its answer."""

    kind = "lineup"
    outcomes = ("predicted", "better", "tied", "abstained", "named")
    derived = ("accuracy",)

    question_id: str
    lineup_id: str
    work_id: int
    language: str = Field(default=DEFAULT_LANGUAGE, exclude_if=lambda code: code == "en")
    sentences: Literal[1, 8] = Field(description="In the clue.")
    answer: int = Field(ge=0, lt=CANDIDATES)
    predicted: int | None = Field(ge=0, lt=CANDIDATES, description="Null if several tie for first.")
    better: int = Field(ge=0, description="Wrong candidates that scored above the answer.")
    tied: int = Field(ge=0, description="Wrong candidates that scored the same.")
    abstained: bool = Field(default=False, exclude_if=lambda abstained: not abstained)
    named: bool | None = Field(
        default=None,
        exclude_if=lambda named: named is None,
        description="Whether a reader could name the clue's character. Absent if it was not asked.",
    )

    @property
    def name(self) -> str:
        """The question's id."""
        return self.question_id

    @property
    def accuracy(self) -> float:
        """The credit for this question: 1, 0, or an equal share of a tie for first."""
        return (self.better == 0) / (self.tied + 1)

    @model_validator(mode="after")
    def _possible(self) -> Self:
        if self.better + self.tied >= CANDIDATES:
            raise ValueError("a rank lies beyond the number of candidates")
        if (self.predicted == self.answer) != (self.accuracy == 1):
            raise ValueError("the prediction does not fit the answer's rank")
        if self.abstained and self.tied != CANDIDATES - 1:
            raise ValueError("an abstention is a tie of all the candidates")
        return self


def trials(request: Request) -> Iterator[Trial]:
    """Yield one trial for each novel. A user's own novels get their line-ups drawn here."""
    return map(trial, read_lineups(request.folder, request.split, request.works, request.language))


def trial(novel: NovelRows, by_language: bool = False) -> Trial:
    """Make the trial of one novel's questions. `by_language` gives each language its own subset."""
    rows, language = novel.questions, novel.questions[0]["language"]
    golds = [_gold(row) for row in rows]

    @cache
    def group(texts: tuple[str, ...]) -> tuple[Context, ...]:
        starts = [text.index(MASK) for text in texts]
        return tuple(
            Context(text, start, start + len(MASK), True, language)
            for text, start in zip(texts, starts, strict=True)
        )

    probes = _probes(novel)
    posed = [
        Posed(
            row["question_id"],
            Question(group(tuple(row["clue"])), tuple(group(tuple(c)) for c in row["candidates"])),
            # A novel's line-ups share characters and sentences, so any two could help each other.
            str(row["work_id"]),
            *sample_unit(gold, by_language),
            probe=row["question_id"] in probes,
        )
        for row, gold in zip(rows, golds, strict=True)
    ]
    names = {row["label"]: set(row["names"]) for row in novel.characters}
    # The judge keeps only these, and not the rows, which repeat each sentence many times.
    accepted = [names[row["labels"][row["answer"]]] for row in rows]

    def judge(scorer: Scorer) -> Outcome:
        each = zip(golds, scorer.choices(posed), scorer.names(posed), accepted, strict=True)
        return Outcome(
            [
                _record(gold, scores, None if reply is None else _has_name(reply, own))
                for gold, scores, reply, own in each
            ]
        )

    groups = (g for each in posed for g in (each.question.clue, *each.question.candidates))
    contexts = sorted({c for own in groups for c in own}, key=lambda context: context.text)
    return Trial(
        [[[context] for context in contexts]],
        golds,
        judge,
        work_id=rows[0]["work_id"],
        questions=posed,
        answers=[row["answer"] for row in rows],
    )


def sample_unit(gold: Mapping[str, Any], by_language: bool = False) -> tuple[str, str]:
    """Give a question's subset, which is the prefix of its score keys, and its line-up."""
    prefix = [gold["language"]] if by_language else []
    if gold["sentences"] == 1:
        prefix.append("one_sentence")
    return ".".join(prefix), gold["lineup_id"]


def _gold(row: Row) -> dict[str, Any]:
    names = ("question_id", "lineup_id", "work_id", "language", "answer")
    return {name: row[name] for name in names} | {"sentences": len(row["clue"])}


def _probes(novel: NovelRows) -> set[str]:
    """Pick one full clue about each of the novel's most mentioned characters."""
    full = (row for row in novel.questions if len(row["clue"]) > 1)
    about = {row["labels"][row["answer"]]: row["question_id"] for row in full}
    return {about[character["label"]] for character in novel.characters[:PROBES]}


def _has_name(reply: str, accepted: set[str]) -> bool:
    return not accepted.isdisjoint(re.findall(r"[^\W\d_]+", fold(reply))[:NAME_WORDS])


def _record(gold: Mapping[str, Any], scores: np.ndarray | None, named: bool | None) -> LineupChoice:
    row = np.zeros((1, CANDIDATES)) if scores is None else scores[None]
    (better,), (tied,) = metrics.count_ahead(row, [gold["answer"]])
    return LineupChoice(
        **gold,
        predicted=metrics.sole_best(row)[0],
        better=int(better),
        tied=int(tied),
        abstained=scores is None,
        named=named,
    )


def compute_metrics(items: Sequence[LineupChoice]) -> Figures:
    """Score full clues and one-sentence clues, and a reader's memory if it was probed."""
    return clue_figures(items) | memory_figures(items)


def clue_figures(items: Sequence[LineupChoice]) -> Figures:
    """Score the full clues and, under the prefix `one_sentence`, the others."""
    found: Figures = {}
    full = [item for item in items if item.sentences > 1]
    for prefix, some in {"": full, "one_sentence.": [i for i in items if i.sentences == 1]}.items():
        if some:
            found |= {
                f"{prefix}accuracy": accuracy(some),
                f"{prefix}chance_accuracy": CHANCE,
                f"{prefix}abstained": exact_mean(np.array([i.abstained for i in some], float)),
                f"{prefix}items": len(some),
            }
    return found


def accuracy(items: Sequence[LineupChoice]) -> Statistic:
    """Give the mean credit of some questions, clustered by novel."""
    return pooled_mean([item.accuracy for item in items], [item.work_id for item in items])


def memory_figures(items: Sequence[LineupChoice]) -> Figures:
    """Measure how well a reader knows the novels. It knows one if it names any character of it."""
    if not (probes := [item for item in items if item.named is not None]):
        return {}
    probed, known = {i.work_id for i in probes}, {i.work_id for i in probes if i.named}
    unknown = [i for i in items if i.sentences > 1 and i.work_id in probed - known]
    return {
        "memory.named": sum(bool(item.named) for item in probes) / len(probes),
        "memory.known": len(known) / len(probed),
        **({"memory.unknown_accuracy": accuracy(unknown)} if unknown else {}),
        "memory.unknown_items": len(unknown),
    }


def predictions(items: Sequence[LineupChoice], request: Request | None) -> Iterator[Prediction]:
    """Give each question's answer and prediction as indices, and with the data as labels too."""
    novels = read_lineups(request.folder, request.split, request.works) if request else ()
    rows = {row["question_id"]: row for novel in novels for row in novel.questions}
    for item in items:
        facts = {
            "item": item.name,
            **item.model_dump(include={"work_id", "lineup_id", "sentences"}),
        }
        facts["language"], texts, note = item.language, None, ""
        if item.predicted is None:
            note = ABSTAINED if item.abstained else TIED
        if request:
            if (row := rows.get(item.question_id)) is None:
                raise AficionadosError(f"{request.folder} lacks the question {item.question_id}.")
            labels: dict[int | None, str] = dict(enumerate(row["labels"]))
            shown: dict[int | None, list[str]] = dict(enumerate(row["candidates"]))
            facts |= {
                "answer_label": labels[item.answer],
                "predicted_label": labels.get(item.predicted),
            }
            texts = (row["clue"], shown[item.answer], shown.get(item.predicted, []))
        rank = float(metrics.expected_rank(item.better, item.tied))
        yield Prediction(facts, item.answer, item.predicted, rank, note, texts)


LINEUP = Task(
    name="lineup",
    title="Line-up",
    about="Four characters of one novel share a gender and are near in prominence. Each is shown "
    "by eight masked sentences from one half of the book. Given sentences from the other half, "
    "can a model tell which of the four they are about?",
    citation="Aficionados, from the English ELTeC, edited by Lou Burnard",
    data={"standard": Data("lineup", "1")},
    item=LineupChoice,
    trials=trials,
    metrics=compute_metrics,
    columns=(
        Measure("accuracy", "Accuracy", "Line-up"),
        Measure("one_sentence.accuracy", "Accuracy, one-sentence clues"),
    ),
    meaning="Accuracy is the share of questions for which the right character scores highest of "
    "the four. Tied candidates share the credit, and chance is 0.25.",
    example=(
        ("Clue, one of eight", "“Sixpence for a candle!” cried [MASK], and blew it out."),
        ("The right candidate", "[MASK] counted the coins twice before he paid someone."),
        ("Another candidate", "[MASK] had the hounds out before the frost was off the grass."),
        ("Another candidate", "“Let us pray for the absent,” said [MASK] from the pulpit."),
        ("Another candidate", "[MASK] felt someone’s pulse, and shook his head."),
    ),
    cluster="work",
    cluster_titles=lambda: {novel.info.work_id: novel.info.title for novel in eltec.read_catalog()},
    splits=("train", "development", "test"),
    controls=("random", "surface-cues", "context-count", "names-only", "absent-name"),
    masked=True,
    by_work=True,
    own_data="novels",
    has_questions=True,
    sample_unit=sample_unit,
    predictions=predictions,
)
