"""The result file: every item's outcome, the scores, and where they came from."""

import datetime
import hashlib
import json
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from zipfile import BadZipFile

import numpy as np
from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    JsonValue,
    NonNegativeInt,
    PositiveInt,
    PrivateAttr,
    ValidationError,
    model_validator,
)

from aficionados.benchmark.command import with_model
from aficionados.dataset.protocols import Protocol
from aficionados.dataset.records import Category
from aficionados.plumbing.credentials import hide, scrub
from aficionados.plumbing.errors import AficionadosError, invalid
from aficionados.plumbing.files import atomic_file, read_text, write_text
from aficionados.plumbing.progress import notice

FORMAT = 1
LIMIT_MB = 20

# YAML reads a bare yes or no as a boolean.
Disclosure = Annotated[
    Literal["yes", "no", "unknown"],
    BeforeValidator(lambda said: ("no", "yes")[said] if isinstance(said, bool) else said),
]


class Record(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class ModelInfo(Record):
    """What a model says of itself, as its `info` attribute or in a submission file."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    name: str = Field(min_length=1, max_length=200)
    revision: str | None = Field(
        default=None, description="Pins the weights. Needed to cache vectors."
    )
    dtype: str | None = None
    parameters: NonNegativeInt | None = Field(default=None, description="The number of weights.")
    background: str | None = Field(
        default=None, description="The corpus behind the model's vectors."
    )
    control: bool = Field(
        default=False, description="True if it shows what scores without meaning."
    )
    settings: dict[str, JsonValue] = Field(
        default={}, description="All else that changes the vectors."
    )
    licence: str | None = None
    code_url: str | None = None
    trained_on_works: Disclosure | None = Field(
        default=None, description="Trained on the test works?"
    )
    spec: str | None = Field(
        default=None, description="The MODEL argument that loads it, if any does."
    )
    options: dict[str, JsonValue] = Field(default={}, description="The options given with `spec`.")

    def described(self, **facts: object) -> "ModelInfo":
        """The same, with more filled in. None changes nothing, and a revision cannot change."""
        facts = {name: value for name, value in facts.items() if value is not None}
        try:
            info = ModelInfo.model_validate(_without_credentials(self.model_dump() | facts))
        except ValidationError as error:
            raise invalid("The model's description", error) from None
        if self.revision not in (None, info.revision):
            raise AficionadosError(
                f"{self.name} is of revision {self.revision}, not {info.revision}."
            )
        return info


def _without_credentials(facts: dict[str, Any]) -> dict[str, Any]:
    facts |= {name: hide(facts[name]) for name in ("options", "settings")}
    return {name: scrub(fact) if isinstance(fact, str) else fact for name, fact in facts.items()}


class Environment(Record):
    python: str
    packages: dict[str, str]
    hardware: str


Pair = tuple[list[NonNegativeInt], list[NonNegativeInt]]


class Ranks(Record):
    """One work and category. Each pair is (from part A, from part B), in the order of `labels`."""

    work_id: int
    category: Category
    labels: list[str] = Field(min_length=2)
    better: Pair = Field(description="Wrong entities with a higher cosine than the right one.")
    tied: Pair = Field(description="Wrong entities with the same cosine.")
    contexts: Pair = Field(description="Contexts shown.")

    @model_validator(mode="after")
    def _possible(self) -> Self:
        count = len(self.labels)
        if any(len(side) != count for side in (*self.better, *self.tied, *self.contexts)):
            raise ValueError("each list needs one number per label")
        for better, tied in zip(self.better, self.tied, strict=True):
            if max(map(int.__add__, better, tied)) >= count:
                raise ValueError("a rank lies beyond the number of entities")
        return self


class Judged(Record):
    """One metonymy candidate. Its score is null if the model could not represent it."""

    target_id: str
    candidate: str
    valid: bool
    score: float | None = Field(ge=-1, le=1)


class Choice(Record):
    """One covert event: where the writer's verb came among the candidates."""

    item_id: str
    work_id: int
    split: Literal["development", "test"]
    candidates: PositiveInt = Field(le=1000)
    better: NonNegativeInt
    tied: NonNegativeInt

    @model_validator(mode="after")
    def _possible(self) -> Self:
        if self.better + self.tied >= self.candidates:
            raise ValueError("a rank lies beyond the number of candidates")
        return self


class Run(Record):
    dataset: str
    version: str | None = Field(description="Null for data that is not frozen.")
    fingerprint: str = Field(description="A hash of the items and of all that the model saw.")


class MatchingRun(Run):
    kind: Literal["matching"] = "matching"
    items: list[Ranks] = Field(min_length=1)


class MetonymyRun(Run):
    kind: Literal["metonymy"] = "metonymy"
    items: list[Judged] = Field(min_length=1)


class CovertRun(Run):
    kind: Literal["covert-event"] = "covert-event"
    items: list[Choice] = Field(min_length=1)


TaskName = Literal["doppelganger", "quality", "metonymy", "covert-event"]
TaskRun = Annotated[MatchingRun | MetonymyRun | CovertRun, Field(discriminator="kind")]


class Result(Record):
    """One model under one protocol. `scores` and `intervals` follow from `tasks` and `seed`."""

    format: Literal[1] = 1
    date: datetime.date
    model: ModelInfo
    protocol: Protocol
    seed: int = Field(ge=0, lt=2**32)
    command: str
    environment: Environment
    scores: dict[str, float]
    intervals: dict[str, tuple[float, float]] = Field(description="95%, by cluster bootstrap.")
    tasks: dict[TaskName, TaskRun] = Field(min_length=1)

    _matrices: dict[str, np.ndarray] = PrivateAttr(default_factory=dict)
    _path: Path | None = PrivateAttr(None)
    _file_holds_credential: bool = PrivateAttr(False)

    @model_validator(mode="after")
    def _kinds_fit(self) -> Self:
        for task, run in self.tasks.items():
            if run.kind != ("matching" if task in ("doppelganger", "quality") else task):
                raise ValueError(f"the task {task} cannot hold items of the kind {run.kind}")
        return self

    def __repr__(self) -> str:
        return f"Result(model={self.model.name!r}, scores={self.scores})"

    __str__ = __repr__

    def __eq__(self, other: object) -> bool:
        """By the fields alone: pydantic would compare the private arrays too."""
        return isinstance(other, Result) and vars(self) == vars(other)

    @classmethod
    def load(cls, path: str | Path) -> "Result":
        path = Path(path)
        try:
            result = cls.model_validate_json(read_text(path, LIMIT_MB))
        except ValidationError as error:
            if any(fault["loc"] == ("format",) for fault in error.errors()):
                raise AficionadosError(
                    f"{path} is not in result format {FORMAT}. A later release may open it."
                ) from error
            raise invalid(path, error) from error
        if (model := result.model.described()) != result.model:
            # The first release recorded options as they were given.
            notice(f"{path} holds a credential, which is left out. Do not share that file.")
            command = with_model(result.command, model.spec, model.options)
            result = result.model_copy(update={"model": model, "command": command})
            result._file_holds_credential = True
        result._path = path
        return result

    def save(self, path: str | Path, matrices: bool = True) -> None:
        """Write the JSON file and, for a result just computed, its matrices beside it."""
        path = Path(path)
        if matrices and self._matrices:
            with atomic_file(matrices_path(path)) as scratch:
                np.savez_compressed(
                    scratch, allow_pickle=False, stamp=self._stamp(), **self._matrices
                )
        write_text(path, _dumps(self.model_dump(mode="json")) + "\n")

    def matrices(self) -> dict[str, np.ndarray]:
        """Cosines by `task/work_id/category/parts`, where parts is `ab`, `aa` or `bb`.

        Rows and columns follow the labels. NaN marks an entity that had no vector.
        """
        has_any = any(run.kind == "matching" for run in self.tasks.values())
        if self._matrices or self._path is None or not has_any:
            return self._matrices
        path = matrices_path(self._path)
        try:
            with np.load(path, allow_pickle=False) as saved:
                if saved["stamp"] != self._stamp():
                    raise ValueError("the matrices of another run")
                self._matrices = {name: saved[name] for name in saved if name != "stamp"}
        except (OSError, ValueError, KeyError, EOFError, BadZipFile) as error:
            raise AficionadosError(
                f"{path} is missing, damaged or from another run. Evaluate again to write it."
            ) from error
        return self._matrices

    def _stamp(self) -> str:
        ranks = [
            (task, item.work_id, item.labels, item.better, item.tied)
            for task, run in sorted(self.tasks.items())
            if run.kind == "matching"
            for item in run.items
        ]
        return hashlib.sha256(json.dumps(ranks).encode()).hexdigest()


def matrices_path(result: Path) -> Path:
    return result.with_suffix(".matrices.npz")


def _dumps(value: JsonValue, indent: str = "") -> str:
    """JSON with one item a line, so that a pull request's diff can be read."""
    inner = indent + " "
    if isinstance(value, dict) and value:
        lines = [f"{inner}{json.dumps(k)}: {_dumps(v, inner)}" for k, v in value.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(value, list) and value and isinstance(value[0], dict):
        lines = [inner + json.dumps(item, separators=(",", ":")) for item in value]
        return "[\n" + ",\n".join(lines) + f"\n{indent}]"
    return json.dumps(value)
