"""The result file: every item's outcome, the scores, and where they came from."""

import datetime
import hashlib
import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final, Literal
from zipfile import BadZipFile, ZipFile

import numpy as np
from pydantic import (
    Field,
    JsonValue,
    NonNegativeInt,
    PositiveInt,
    PrivateAttr,
    ValidationError,
    create_model,
    field_validator,
)

from aficionados.benchmark.model_info import ModelInfo
from aficionados.benchmark.results.command import commands, with_model
from aficionados.benchmark.results.coverage import coverage
from aficionados.benchmark.results.environment import Environment
from aficionados.benchmark.results.predictions import predictions
from aficionados.benchmark.results.runs import Run, Step, flag_values, read_run, steps
from aficionados.benchmark.running.planning import Scope
from aficionados.benchmark.task import TaskResult
from aficionados.benchmark.tasks import TASKS, get_task
from aficionados.benchmark.tracks import Track
from aficionados.core.protocols import Protocol
from aficionados.plumbing.errors import AficionadosError, invalid, unknown
from aficionados.plumbing.files import atomic_file, claim_file, read_text, write_text
from aficionados.plumbing.progress import notice
from aficionados.plumbing.record import Record

if TYPE_CHECKING:
    import pandas as pd

FORMAT: Final = 3
LIMIT_MB = 20


@cache
def declared_tasks(names: tuple[str, ...]) -> type[Record]:
    """Build the schema of a result's `tasks`: an optional field for each, with its own items."""
    generic: Any = TaskResult
    fields: Any = {name: (generic[get_task(name).item], None) for name in names}
    return create_model("Tasks", __base__=Record, **fields)


class Result(Record):
    """One model's scores under one protocol, with every item's outcome and how they were made.

    `evaluate` and `merge` return one, and `Result.load` reads one. `scores` and `intervals` are
    keyed by names such as `lineup.accuracy`, and follow from the items in `tasks` and from `seed`.
    """

    format: Literal[1, 2, 3] = FORMAT
    date: datetime.date
    model: ModelInfo
    protocol: Protocol
    seed: int = Field(ge=0, lt=2**32)
    command: str = Field(description="Repeats the run. Several are joined by &&.")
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
    quick: bool = Field(
        default=False, exclude_if=lambda quick: not quick, description="True for a quick run."
    )
    sample: PositiveInt | None = Field(
        default=None,
        exclude_if=lambda sample: sample is None,
        description="The size of the fixed sample, if only that was scored.",
    )
    language: str | None = Field(
        default=None,
        exclude_if=lambda language: language is None,
        description="The language, if only one was scored.",
    )
    counts: dict[str, NonNegativeInt] = Field(
        default={},
        exclude_if=lambda counts: not counts,
        description="Texts or questions shortened, replies cut off, and tokens used.",
    )
    served_by: str | None = Field(
        default=None,
        exclude_if=lambda name: name is None,
        description="The model that a reader's server reported.",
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
        """Compare the fields alone. Pydantic would compare the private arrays too."""
        return isinstance(other, Result) and vars(self) == vars(other)

    @classmethod
    def load(cls, path: str | Path) -> "Result":
        """Read a result that any release saved.

        Raises:
            AficionadosError: The file is missing, over 20 MB, or not a valid result.
        """
        path = Path(path)
        try:
            result = cls.model_validate_json(read_text(path, LIMIT_MB))
        except ValidationError as error:
            if any(fault["loc"] == ("format",) for fault in error.errors()):
                raise AficionadosError(
                    f"{path} is not in result format 1 to {FORMAT}. A later release may open it."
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
        """Write the result as JSON.

        Args:
            path: The file.
            matrices: Whether to write a fresh result's cosines beside it, as `NAME.matrices.npz`.
        """
        path = Path(path)
        if matrices and self._matrices:
            with atomic_file(matrices_path(path)) as scratch:
                self._save_matrices(scratch)
        write_text(path, self.to_json())

    def to_json(self) -> str:
        """Give the text of the result's file."""
        return _dumps(self.model_dump(mode="json")) + "\n"

    def coverage(self, task: str, protocol: bool = True) -> str:
        """Say how a task's scores differ from those of the whole test under the standard protocol.

        Args:
            task: One of the result's tasks.
            protocol: Whether to name a protocol other than the standard one.

        Returns:
            A short phrase such as "quick run, 18 of 55 works", or "" if nothing differs.
        """
        return coverage(task, self._task(task), self.scope(), protocol)

    def commands(self, task: str | None = None) -> list[str]:
        """Give the fewest commands that repeat the scores of one task, or of all.

        A merged result needs several if its runs differ in precision or in their works.
        """
        if not self.runs:
            return [with_model(self.command, self.model)]
        return commands(self.model, self.steps(task), self.scope(), self.seed)

    def steps(self, task: str | None = None) -> list[Step]:
        """Say which items were scored in which precision, as runs that would repeat them."""
        tasks = self.tasks if task is None else {task: self._task(task)}
        return steps(tasks, self.all_runs(), self.model, self.scope())

    def all_runs(self) -> list[Run]:
        """List the runs that made the result, oldest first: those merged, or else its only one."""
        facts = self.model_dump(include={"date", "command", "environment", "counts"})
        runs = self.runs or [Run(**facts, dtype=self.model.dtype, tasks=list(self.tasks))]
        return [read_run(run, None if self.runs else self.tasks) for run in runs]

    def scope(self) -> Scope:
        """Give the choices of data, protocol, split, language and sample that all its runs made."""
        data = next(iter(flag_values(self.command, "--data")), None)
        scope = Scope(data, self.protocol, self.split)
        return replace(scope, language=self.language, quick=self.quick, sample=self.sample)

    def to_frame(self, task: str | None = None) -> "pd.DataFrame":
        """Give the scores, or one task's items, as a pandas frame.

        Args:
            task: The task whose items are wanted, one to a row.

        Returns:
            With no task, a row for each score: its `key`, `value`, interval (`low`, `high`), and
            `covers`, which is the task's `coverage`.
        """
        import pandas as pd

        if task is None:
            covers = {name: self.coverage(name) for name in self.tasks}
            rows = [
                (key, value, *self.intervals.get(key, (None, None)), covers[key.split(".")[0]])
                for key, value in self.scores.items()
            ]
            return pd.DataFrame(rows, columns=["key", "value", "low", "high", "covers"])
        items = self._task(task).items
        return pd.DataFrame([i.model_dump() | {n: getattr(i, n) for n in i.derived} for i in items])

    def predictions(self, task: str, data: str | Path | None = None) -> "pd.DataFrame":
        """Give what the model picked for each question of a task, as a pandas frame.

        Args:
            task: One of the result's tasks that picks a candidate.
            data: A folder of datasets, or the task's own. If it is given, the columns `clue`,
                `answer_text` and `predicted_text` hold the sentences.

        Returns:
            A row for each question, with its `item`, `work_id`, `answer`, `predicted` and the
            answer's `rank`. Where `predicted` is missing, `note` says why: several candidates tied
            for first, the model abstained, or the result is too old to have recorded its choice.

        Raises:
            AficionadosError: The task picks no candidate, or `data` is not what was scored.
        """
        return predictions(task, self._task(task), self.scope(), data)

    def matrices(self) -> dict[str, np.ndarray]:
        """Give the cosines by `task/work_id/category/parts`, where parts is `ab`, `aa` or `bb`.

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

    def _save_matrices(self, path: Path) -> None:
        np.savez_compressed(path, allow_pickle=False, stamp=self._stamp(), **self._matrices)

    def _task(self, task: str) -> TaskResult[Any]:
        if task not in self.tasks:
            raise unknown("task of this result", task, self.tasks)
        return self.tasks[task]

    def _stamp(self) -> str:
        ranks = [
            (task, item.work_id, item.labels, item.better, item.tied)
            for task, held in sorted(self.tasks.items())
            if held.kind == "matching"
            for item in held.items
        ]
        return hashlib.sha256(json.dumps(ranks).encode()).hexdigest()


def claim_result_file(path: Path) -> Callable[[Result], None]:
    """Check before a run that its result can be saved at a path, and give the function that does.

    Raises:
        AficionadosError: The path cannot be written, or holds something other than a result.
    """
    file = claim_file(path, "a result", Result.load)
    beside = claim_file(matrices_path(path), "a result's cosines", _has_stamp)

    def save(result: Result) -> None:
        if result._matrices:
            with beside.replace() as scratch:
                result._save_matrices(scratch)
        file.write_text(result.to_json())

    return save


def _has_stamp(matrices: Path) -> bool:
    with suppress(BadZipFile), ZipFile(matrices) as archive:
        return "stamp.npy" in archive.namelist()
    return False


def matrices_path(result: Path) -> Path:
    """Name the file of cosines that lies beside a result."""
    return result.with_suffix(".matrices.npz")


def _dumps(value: JsonValue, indent: str = "") -> str:
    """Write JSON with one item a line, so that a pull request's diff can be read."""
    inner = indent + " "
    if isinstance(value, dict) and value:
        lines = [f"{inner}{json.dumps(k)}: {_dumps(v, inner)}" for k, v in value.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(value, list) and value and isinstance(value[0], dict):
        lines = [inner + json.dumps(item, separators=(",", ":")) for item in value]
        return "[\n" + ",\n".join(lines) + f"\n{indent}]"
    return json.dumps(value)
