"""Saved results, made ready for analysis."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from aficionados.benchmark.results.result import Result
from aficionados.benchmark.task import TaskResult
from aficionados.benchmark.tasks.matching import Ranks
from aficionados.core.protocols import Protocol
from aficionados.core.selection import PARTS
from aficionados.plumbing.errors import AficionadosError
from aficionados.replication import published
from aficionados.replication.outcomes import model_name, outcome
from aficionados.replication.statistics import representational_similarity


@dataclass(frozen=True)
class Scored:
    """`model` is unique among the runs of one protocol. `matrices` is empty if they are lost."""

    model: str
    result: Result
    matrices: dict[str, np.ndarray]

    @property
    def label(self) -> str:
        return f"{self.model} ({describe(self.result.protocol)})"

    @property
    def tests(self) -> dict[str, TaskResult[Ranks]]:
        return {task: held for task, held in self.result.tasks.items() if task in PARTS}

    def items(self) -> Iterator[tuple[str, Ranks]]:
        """In the order of works that the result's own intervals use."""
        for task, test in sorted(self.tests.items()):
            if len({(item.work_id, item.category) for item in test.items}) < len(test.items):
                raise AficionadosError(f"{self.label} has a work twice in the task {task}.")
            yield from ((task, item) for item in sorted(test.items, key=lambda i: i.work_id))

    def matrix(self, task: str, item: Ranks, parts: str) -> np.ndarray:
        matrix = self.matrices.get(f"{task}/{item.work_id}/{item.category}/{parts}")
        if matrix is None or matrix.shape != (len(item.labels),) * 2 or matrix.dtype.kind != "f":
            raise AficionadosError(f"The matrices of {self.label} are damaged. Evaluate again.")
        return matrix.astype(float)


def describe(protocol: Protocol) -> str:
    words: list[str] = [protocol.name]
    if protocol.contexts != Protocol.named(protocol.name).contexts:
        words.append(f"{protocol.contexts or 'all'} contexts")
    words += ["balanced"] * protocol.balanced + ["matched"] * (protocol.nouns == "matched")
    if protocol.split_seed is not None:
        words.append(f"split {protocol.split_seed}")
    return ", ".join(words)


def load_runs(results: Sequence[Result | str | Path], notes: list[str]) -> list[Scored]:
    """The paper's protocol first, and its models in its order. Missing matrices add a note."""
    loaded = (given if isinstance(given, Result) else Result.load(given) for given in results)
    once = {result.model_dump_json(): result for result in loaded}

    def order(result: Result) -> tuple[bool, str, int]:
        name = model_name(result.model)
        place = (*published.MODELS, name).index(name)
        return result.protocol.name != "paper", describe(result.protocol), place

    runs = []
    seen: Counter[tuple[str, Protocol]] = Counter()
    for result in sorted(once.values(), key=order):
        name = model_name(result.model)
        seen[name, result.protocol] += 1
        if (number := seen[name, result.protocol]) > 1:
            name += f" no. {number}"
        try:
            runs.append(Scored(name, result, result.matrices()))
        except AficionadosError:
            runs.append(Scored(name, result, {}))
            notes.append(
                f"The matrices file of {runs[-1].label} is missing, damaged or from another run, "
                "so it has no representational similarity, equal numbers of entities or heat map."
            )
    return runs


def per_work(runs: Sequence[Scored]) -> pd.DataFrame:
    """A row for each run, test, work and category."""

    def similarity(run: Scored, task: str, item: Ranks) -> float:
        if not run.matrices:
            return np.nan
        return representational_similarity(*(run.matrix(task, item, p) for p in ("aa", "bb")))

    return pd.DataFrame(
        {"run": run.label, "task": task, **outcome(item), "rsa": similarity(run, task, item)}
        for run in runs
        for task, item in run.items()
    )
