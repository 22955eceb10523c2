"""What a task declares. Running, validation, the tables and the page all follow from it."""

import hashlib
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

import numpy as np
from pydantic import Field

from aficionados.benchmark.scorer import Posed, Scorer
from aficionados.benchmark.scoring import Figures
from aficionados.core.context import Group, context_key
from aficionados.core.protocols import Protocol
from aficionados.plumbing.record import Record


class Item(Record):
    """What a result records of one item. Scores are computed from these alone."""

    kind: ClassVar[str]
    outcomes: ClassVar[tuple[str, ...]]  # the fields that depend on the model; the rest are frozen
    derived: ClassVar[tuple[str, ...]] = ()  # properties that a frame of items shows too

    @property
    def name(self) -> str:
        """The item's name, which is unique within its task."""
        raise NotImplementedError


AnyItem = TypeVar("AnyItem", bound=Item)


class TaskResult(Record, Generic[AnyItem]):
    """One task's part of a result: the data that was scored, and a record of each item."""

    dataset: str
    version: str | None = Field(description="Null for data that is not frozen.")
    fingerprint: str = Field(description="A hash of the items and of all that the model saw.")
    kind: str
    items: list[AnyItem] = Field(min_length=1)


class Outcome(NamedTuple):
    """What a trial found: its items' records, and any matrices to save beside the result."""

    items: Sequence[Item]
    matrices: Mapping[str, np.ndarray] = {}


class Trial(NamedTuple):
    """Some of a task's items, such as one novel's: what the model sees, and how it is judged.

    Attributes:
        shown: Lists of groups of contexts. `embed_groups` gets each list in one call.
        gold: JSON that identifies the items and their answers. It never reaches the model.
        judge: Asks a `Scorer` for the model's scores, and turns them into records.
        work_id: Trials of one work run together, and so share their vectors.
        category: `proper` or `common`, if the trial is about characters or about nouns.
        questions: All that `judge` passes to `Scorer.choices`. It gives one record for each.
        answers: The right candidate of each question, for export to other harnesses.
        phrases: Whether it compares phrases, so that a model's `score_pairs` may answer.
    """

    shown: list[Sequence[Group]]
    gold: Any
    judge: Callable[[Scorer], Outcome]
    work_id: int | None = None
    category: str | None = None
    questions: Sequence[Posed] = ()
    answers: Sequence[int] = ()
    phrases: bool = False


@dataclass(frozen=True)
class Request:
    """Which of a task's items a run asks for. `works` or `language` of None asks for all."""

    folder: Path
    protocol: Protocol
    split: str
    works: Sequence[int] | None
    language: str | None = None
    shared: dict[Any, Any] = field(default_factory=dict)  # what tasks on one folder both need


class Data(NamedTuple):
    """The name and version of a frozen dataset."""

    name: str
    version: str


class Measure(NamedTuple):
    """A score that tables show.

    Attributes:
        key: The score's key, after the task's name.
        title: Its heading in the task's own table.
        brief: Its heading in the table of all tasks, if it is shown there.
        digits: How many decimals are shown.
        ascending: Whether lower is better.
        chance: Its chance level, if the task gives no `chance_` score beside it.
    """

    key: str
    title: str
    brief: str = ""
    digits: int = 3
    ascending: bool = False
    chance: float | None = None

    def show(self, value: float | None) -> str:
        """Format a value of this score, or give "" for None."""
        return "" if value is None else f"{value:.{self.digits}f}"


class Prediction(NamedTuple):
    """What a model picked for one question. `Result.predictions` makes a row of each.

    Attributes:
        facts: Columns that say which question it is. They include `item` and `work_id`.
        answer: The right candidate.
        predicted: The candidate that scored highest, or None if `note` says why there is none.
        rank: The answer's rank. Tied candidates share the mean of their places.
        note: Why there is no prediction, or "".
        texts: If the data was given, the sentences of the clue, the answer and the prediction.
    """

    facts: Mapping[str, Any]
    answer: int | str | None
    predicted: int | str | None
    rank: float
    note: str = ""
    texts: tuple[list[str], list[str], list[str]] | None = None


TIED, ABSTAINED, NOT_RECORDED = "tie for first", "abstained", "choice not recorded"  # the notes


@dataclass(frozen=True)
class Task:
    """One task of the benchmark. List it in `tasks.TASKS`.

    Attributes:
        name: What users type, and the start of each of its scores' keys.
        title: Its name in prose.
        about: What it asks, in a few sentences.
        citation: Whom to credit.
        data: Its dataset, or the dataset of each protocol that it has.
        item: The class of its records.
        trials: Reads the items that a run asks for.
        metrics: Computes its scores from records, by their keys after the task's name.
        columns: The scores that tables show. The first is the headline.
        cluster: What the bootstrap resamples, such as "work".
        cluster_titles: Gives the title of each cluster.
        meaning: What the headline score means, in one sentence.
        example: An invented item, as headings and their texts.
        splits: The splits that it can score. Only `test` is ranked.
        controls: The built-in models that show what shallow cues score on it.
        yardsticks: Controls that need no model. `metrics` gives their scores under these prefixes.
        masked: True for a task on masked entities, and False for one on phrases.
        by_work: Whether a run may choose works.
        own_data: The kind of a user's own dataset that it can score.
        has_questions: Whether its trials are made of questions, so that readers can take it.
        sample_unit: Gives a question's `Posed.subset` and `Posed.unit` from its frozen fields.
        predictions: For a task that picks a candidate, says what was picked in some records. It
            adds the texts if it is given a request for the same items.
        superseded_by: The task that new work should report instead.
    """

    name: str
    title: str
    about: str
    citation: str
    data: Data | Mapping[str, Data]
    item: type[Item]
    trials: Callable[[Request], Iterable[Trial]]
    metrics: Callable[[Sequence[Any]], Figures]
    columns: tuple[Measure, ...]
    cluster: str
    cluster_titles: Callable[[], Mapping[Any, str]] = dict
    meaning: str = ""
    example: tuple[tuple[str, str], ...] = ()
    splits: tuple[str, ...] = ("test",)
    controls: tuple[str, ...] = ("random",)
    yardsticks: tuple[str, ...] = ()
    masked: bool = False
    by_work: bool = False
    own_data: str | None = None
    has_questions: bool = False
    sample_unit: Callable[[Mapping[str, Any]], tuple[str, str]] | None = None
    predictions: Callable[[Sequence[Any], Request | None], Iterable[Prediction]] | None = None
    superseded_by: str | None = None

    @property
    def headline(self) -> str:
        """The full key of the headline score."""
        return f"{self.name}.{self.columns[0].key}"

    @property
    def brief_columns(self) -> list[Measure]:
        """The columns that the table of all tasks shows."""
        first, *others = self.columns
        return [first._replace(brief=first.brief or self.title), *(c for c in others if c.brief)]

    @property
    def has_protocols(self) -> bool:
        """Whether the protocol makes a difference to the task."""
        return not isinstance(self.data, Data)

    @property
    def datasets(self) -> set[str]:
        """The names of the datasets that it uses under any protocol."""
        every = [self.data] if isinstance(self.data, Data) else self.data.values()
        return {data.name for data in every}

    def result(self, **fields: Any) -> TaskResult[Any]:
        """Make a `TaskResult` that holds this task's kind of record."""
        generic: Any = TaskResult
        return generic[self.item](kind=self.item.kind, **fields)

    def data_under(self, protocol: str) -> Data | None:
        """Give the dataset that it uses under a protocol, or None if it lacks that protocol."""
        return self.data if isinstance(self.data, Data) else self.data.get(protocol)


def chance(column: Measure, key: str, scores: Mapping[str, float]) -> float | None:
    """Give the chance level of the score with this full key, if it has one."""
    prefix, _, metric = key.rpartition(".")
    return scores.get(f"{prefix}.chance_{metric}", column.chance)


def category_of(item: Item) -> str | None:
    """Give a record's category, `proper` or `common`, or None if its task has no categories."""
    return getattr(item, "category", None)


def fingerprint(trials: Iterable[Trial]) -> str:
    """Hash the items and every context that a model is shown, to tell two runs' data apart."""
    digest = hashlib.sha256()
    for trial in trials:
        digest.update(json.dumps(trial.gold).encode())
        for groups in trial.shown:
            for group in groups:
                digest.update(b"".join(map(context_key, group)) + b"|")
    return digest.hexdigest()
