"""The result file: every item's outcome, the scores, and where they came from."""

import datetime
import hashlib
import json
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal
from zipfile import BadZipFile

import numpy as np
from pydantic import Field, JsonValue, PrivateAttr, ValidationError, create_model, field_validator

from aficionados.benchmark.model_info import ModelInfo
from aficionados.benchmark.results.command import with_model
from aficionados.benchmark.results.environment import Environment
from aficionados.benchmark.task import TaskResult
from aficionados.benchmark.tasks import TASKS, get_task
from aficionados.benchmark.tracks import Track
from aficionados.core.protocols import Protocol
from aficionados.plumbing.errors import AficionadosError, invalid, unknown
from aficionados.plumbing.files import atomic_file, read_text, write_text
from aficionados.plumbing.progress import notice
from aficionados.plumbing.record import Record

if TYPE_CHECKING:
    import pandas as pd

LIMIT_MB = 20


class Run(Record):
    """One of the runs that a merged result is made of."""

    date: datetime.date
    command: str
    environment: Environment
    dtype: str | None
    tasks: list[str]


@cache
def declared_tasks(names: tuple[str, ...]) -> type[Record]:
    """The schema of a result's `tasks`: an optional field for each, with its own kind of item."""
    generic: Any = TaskResult
    fields: Any = {name: (generic[get_task(name).item], None) for name in names}
    return create_model("Tasks", __base__=Record, **fields)


class Result(Record):
    """One model under one protocol. `scores` and `intervals` follow from `tasks` and `seed`."""

    format: Literal[1, 2] = 2
    date: datetime.date
    model: ModelInfo
    protocol: Protocol
    seed: int = Field(ge=0, lt=2**32)
    command: str
    environment: Environment
    scores: dict[str, float]
    intervals: dict[str, tuple[float, float]] = Field(description="95%, by cluster bootstrap.")
    tasks: dict[str, Any] = Field(min_length=1)
    split: str = Field(default="test", exclude_if=lambda split: split == "test")
    track: Track | None = Field(
        default=None,
        exclude_if=lambda track: track is None,
        description="Where the run's own check put the model.",
    )
    runs: list[Run] = Field(
        default=[], exclude_if=lambda runs: not runs, description="Those that were merged."
    )

    _matrices: dict[str, np.ndarray] = PrivateAttr(default_factory=dict)
    _path: Path | None = PrivateAttr(None)
    _file_holds_credential: bool = PrivateAttr(False)

    @field_validator("tasks", mode="before")
    @classmethod
    def _as_declared(cls, tasks: Any) -> Any:
        checked = declared_tasks(tuple(TASKS)).model_validate(tasks)
        held = {name: getattr(checked, name) for name in tasks}
        for name, task in held.items():
            if task.kind != get_task(name).item.kind:
                raise ValueError(f"the task {name} cannot hold items of the kind {task.kind}")
        return held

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
                    f"{path} is not in result format 1 or 2. A later release may open it."
                ) from error
            raise invalid(path, error) from error
        if (model := result.model.described()) != result.model:
            # The first release recorded options as they were given.
            notice(f"{path} holds a credential, which is left out. Do not share that file.")
            command = with_model(result.command, model)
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

    def to_frame(self, task: str | None = None) -> "pd.DataFrame":
        """A row for each score, with its interval. Given a task, one for each of its items."""
        import pandas as pd

        if task is None:
            rows = [(k, v, *self.intervals.get(k, (None, None))) for k, v in self.scores.items()]
            return pd.DataFrame(rows, columns=["key", "value", "low", "high"])
        if task not in self.tasks:
            raise unknown("task of this result", task, self.tasks)
        items = self.tasks[task].items
        return pd.DataFrame([i.model_dump() | {n: getattr(i, n) for n in i.derived} for i in items])

    def matrices(self) -> dict[str, np.ndarray]:
        """Cosines by `task/work_id/category/parts`, where parts is `ab`, `aa` or `bb`.

        Rows and columns follow the labels. NaN marks an entity that had no vector.
        """
        has_any = any(held.kind == "matching" for held in self.tasks.values())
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
            for task, held in sorted(self.tasks.items())
            if held.kind == "matching"
            for item in held.items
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
