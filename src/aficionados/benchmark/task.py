"""What a task declares. The harness, validation, the tables and the page all follow from it."""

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
    outcomes: ClassVar[tuple[str, ...]]  # the fields that are the model's doing
    derived: ClassVar[tuple[str, ...]] = ()  # properties that a frame of items shows too

    @property
    def name(self) -> str:
        """Unique within the task."""
        raise NotImplementedError


AnyItem = TypeVar("AnyItem", bound=Item)


class TaskResult(Record, Generic[AnyItem]):
    dataset: str
    version: str | None = Field(description="Null for data that is not frozen.")
    fingerprint: str = Field(description="A hash of the items and of all that the model saw.")
    kind: str
    items: list[AnyItem] = Field(min_length=1)


class Outcome(NamedTuple):
    items: Sequence[Item]
    matrices: Mapping[str, np.ndarray] = {}  # saved beside the result, for analyses


class Trial(NamedTuple):
    """Some of a task's items: what the model is shown, and how its similarities are judged."""

    shown: list[Sequence[Group]]  # `embed_groups` gets each entry in one call
    gold: Any  # JSON that identifies the items and their answers; it never reaches the model
    judge: Callable[[Scorer], Outcome]
    work_id: int | None = None  # one work's trials run together, and so share their vectors
    category: str | None = None
    questions: Sequence[Posed] = ()  # all that `judge` passes to `Scorer.choices`, and it alone
    answers: Sequence[int] = ()  # the right candidate of each question, for other harnesses
    phrases: bool = False  # whether it compares phrases, so that `score_pairs` may answer


@dataclass(frozen=True)
class Request:
    """Which of a task's items a run asks for."""

    folder: Path
    protocol: Protocol
    split: str
    works: Sequence[int] | None
    language: str | None = None  # None asks for every language
    shared: dict[Any, Any] = field(default_factory=dict)  # what tasks on one folder both need


class Data(NamedTuple):
    name: str  # of the dataset's folder
    version: str


class Measure(NamedTuple):
    """A score that tables show."""

    key: str  # what follows the task's name
    title: str
    brief: str = ""  # its title in the table of all tasks, if it is there
    digits: int = 3
    ascending: bool = False
    chance: float | None = None  # for a score with no `chance_` beside it

    def show(self, value: float | None) -> str:
        return "" if value is None else f"{value:.{self.digits}f}"


@dataclass(frozen=True)
class Task:
    name: str
    title: str
    about: str
    citation: str
    data: Data | Mapping[str, Data]  # by protocol, if protocols make a difference
    item: type[Item]
    trials: Callable[[Request], Iterable[Trial]]
    metrics: Callable[[Sequence[Any]], Figures]
    columns: tuple[Measure, ...]  # the first is the headline
    cluster: str  # what the bootstrap resamples, such as "work"
    cluster_titles: Callable[[], Mapping[Any, str]] = dict
    meaning: str = ""  # of the headline score, in one sentence
    example: tuple[tuple[str, str], ...] = ()  # an invented item, as headings and their texts
    splits: tuple[str, ...] = ("test",)
    controls: tuple[str, ...] = ("random",)
    # Controls that need no model. `metrics` gives their scores under this prefix to each key.
    yardsticks: tuple[str, ...] = ()
    masked: bool = False  # true for a task on entities, false for one on phrases
    by_work: bool = False  # whether a run may choose works
    own_data: str | None = None  # the kind of a user's own dataset that it can score
    has_questions: bool = False  # whether its trials are made of questions, which readers can take
    # Gives a question's `Posed.subset` and `Posed.unit` from its item's frozen fields.
    sample_unit: Callable[[Mapping[str, Any]], tuple[str, str]] | None = None
    superseded_by: str | None = None  # the task that new work should report instead

    @property
    def headline(self) -> str:
        return f"{self.name}.{self.columns[0].key}"

    @property
    def brief_columns(self) -> list[Measure]:
        """Those in the table of all tasks."""
        first, *others = self.columns
        return [first._replace(brief=first.brief or self.title), *(c for c in others if c.brief)]

    @property
    def has_protocols(self) -> bool:
        return not isinstance(self.data, Data)

    @property
    def datasets(self) -> set[str]:
        every = [self.data] if isinstance(self.data, Data) else self.data.values()
        return {data.name for data in every}

    def result(self, **fields: Any) -> TaskResult[Any]:
        generic: Any = TaskResult
        return generic[self.item](kind=self.item.kind, **fields)

    def data_under(self, protocol: str) -> Data | None:
        return self.data if isinstance(self.data, Data) else self.data.get(protocol)


def chance(column: Measure, key: str, scores: Mapping[str, float]) -> float | None:
    prefix, _, metric = key.rpartition(".")
    return scores.get(f"{prefix}.chance_{metric}", column.chance)


def category_of(item: Item) -> str | None:
    return getattr(item, "category", None)


def fingerprint(trials: Iterable[Trial]) -> str:
    digest = hashlib.sha256()
    for trial in trials:
        digest.update(json.dumps(trial.gold).encode())
        for groups in trial.shown:
            for group in groups:
                digest.update(b"".join(map(context_key, group)) + b"|")
    return digest.hexdigest()
