"""Loads saved results, and lays their scores out work by work."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from aficionados.benchmark import metrics
from aficionados.benchmark.model_info import ModelInfo
from aficionados.benchmark.results.result import Result
from aficionados.benchmark.running.builtin import BASELINES
from aficionados.benchmark.task import TaskResult
from aficionados.benchmark.tasks.matching import Ranks
from aficionados.core.protocols import Protocol
from aficionados.plumbing.errors import AficionadosError
from aficionados.replication import published
from aficionados.replication.statistics import representational_similarity

# The tasks that match entities between two parts, each with the test of the paper that it applies.
TESTS = {"doppelganger": "doppelganger", "quality": "quality", "doppelganger-eltec": "doppelganger"}
_SHORT_NAMES = {
    options["name"]: name for name, (_, options) in BASELINES.items() if "name" in options
}


@dataclass(frozen=True)
class SavedRun:
    """One result that is being analysed.

    Attributes:
        model: The model's name, which is unique among the runs of one protocol.
        result: The result.
        matrices: The cosines that were saved beside it. Empty if that file is lost.
    """

    model: str
    result: Result
    matrices: dict[str, np.ndarray]

    @property
    def label(self) -> str:
        """The run's name in tables, such as "count (paper)"."""
        return f"{self.model} ({describe(self.result.protocol)})"

    @property
    def tests(self) -> dict[str, TaskResult[Ranks]]:
        """The result's tasks that match entities between two parts, by name."""
        return {task: held for task, held in self.result.tasks.items() if task in TESTS}

    def items(self) -> Iterator[tuple[str, Ranks]]:
        """Yield each task's name with each of its items, ordered as the result's intervals are."""
        for task, test in sorted(self.tests.items()):
            if len({(item.work_id, item.category) for item in test.items}) < len(test.items):
                raise AficionadosError(f"{self.label} has a work twice in the task {task}.")
            yield from ((task, item) for item in sorted(test.items, key=lambda i: i.work_id))

    @property
    def doppelganger_items(self) -> list[Ranks]:
        """The items of the Doppelgänger test on the paper's novels."""
        return [item for task, item in self.items() if task == "doppelganger"]

    def matrix(self, task: str, item: Ranks, parts: str) -> np.ndarray:
        """Return an item's cosines: between its parts for "ab", or within one for "aa" or "bb"."""
        matrix = self.matrices.get(f"{task}/{item.work_id}/{item.category}/{parts}")
        if matrix is None or matrix.shape != (len(item.labels),) * 2 or matrix.dtype.kind != "f":
            raise AficionadosError(f"The matrices of {self.label} are damaged. Evaluate again.")
        return matrix.astype(float)


def describe(protocol: Protocol) -> str:
    """Name a protocol, with whatever differs from its defaults: "paper, 8 contexts"."""
    words: list[str] = [protocol.name]
    if protocol.contexts != Protocol.named(protocol.name).contexts:
        words.append(f"{protocol.contexts or 'all'} contexts")
    if protocol.balanced:
        words.append("balanced")
    if protocol.nouns == "matched":
        words.append("matched")
    if protocol.split_seed is not None:
        words.append(f"split {protocol.split_seed}")
    return ", ".join(words)


def load_runs(results: Sequence[Result | str | Path], notes: list[str]) -> list[SavedRun]:
    """Load results, each once, with the paper's protocol and its models first.

    A result whose matrices are lost adds a line to `notes`.
    """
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
            runs.append(SavedRun(name, result, result.matrices()))
        except AficionadosError:
            runs.append(SavedRun(name, result, {}))
            notes.append(
                f"The matrices file of {runs[-1].label} is missing, damaged or from another run, "
                "so it has no representational similarity, equal numbers of entities or heat map."
            )
    return runs


def per_work(runs: Sequence[SavedRun]) -> pd.DataFrame:
    """Make a table of scores with a row for each run, task, work and category."""

    def similarity(run: SavedRun, task: str, item: Ranks) -> float:
        if not run.matrices:
            return np.nan
        return representational_similarity(*(run.matrix(task, item, p) for p in ("aa", "bb")))

    return pd.DataFrame(
        {"run": run.label, "task": task, **outcome(item), "rsa": similarity(run, task, item)}
        for run in runs
        for task, item in run.items()
    )


def model_name(info: ModelInfo) -> str:
    """Return a model's name, or the short one of a baseline that is named for its checkpoint."""
    return _SHORT_NAMES.get(info.name, info.name)


def outcome(ranks: Ranks) -> dict[str, Any]:
    """Summarise one work's ranks in one category as a row of scores."""
    entities = len(ranks.labels)
    places = metrics.expected_rank(ranks.better, ranks.tied)
    return {
        "work_id": ranks.work_id,
        "category": ranks.category,
        "entities": entities,
        "contexts": np.mean(ranks.contexts),
        "median_rank": ranks.median_rank,
        "mrr": ranks.mrr,
        # The share of wrong entities that beat the right one: 0.5 by chance, whatever the cast.
        "relative_rank": (places.mean() - 1) / (entities - 1),
    }
