"""Shows who is mistaken for whom in one work, with the contexts that the model saw."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from aficionados.benchmark.metrics import expected_rank
from aficionados.benchmark.tasks.matching import Ranks
from aficionados.core.context import Context
from aficionados.core.records import Work
from aficionados.core.selection import PARTS, Matching, matchings
from aficionados.dataset.novels import read_infos, read_works
from aficionados.replication.runs import TESTS, SavedRun
from aficionados.replication.sources import source_of


class Mistake(NamedTuple):
    """An entity of one part whose nearest match in the other part is a wrong one."""

    part: str
    entity: str
    mistaken_for: str
    cosine: float
    own_cosine: float
    rank: float


@dataclass(frozen=True)
class WorkConfusion:
    """How one run matched one work's entities, in one task and category.

    Attributes:
        across: The cosines of the first part's entities (rows) with the second's (columns).
        title: The work's title, which is empty without the dataset.
        shown: The contexts that the model saw, which are None without the dataset.
    """

    run: SavedRun
    task: str
    item: Ranks
    across: np.ndarray
    title: str
    shown: Matching | None

    @property
    def parts(self) -> tuple[str, str]:
        """The names of the two parts that were compared."""
        return PARTS[TESTS[self.task]]

    @property
    def mistakes(self) -> list[Mistake]:
        """The mistakes, worst rank first. An entity with no vector makes none."""
        found, labels = [], self.item.labels
        ranks = expected_rank(self.item.better, self.item.tied)
        for side, matrix in enumerate((self.across, self.across.T)):
            for own in np.flatnonzero(self.item.better[side]).tolist():
                rivals = np.nan_to_num(matrix[own], nan=-2)  # below every cosine
                rivals[own] = -3
                other = int(rivals.argmax())
                names = self.parts[side], labels[own], labels[other]
                figures = matrix[own, other], matrix[own, own], ranks[side, own]
                found.append(Mistake(*names, *figures))
        return sorted(found, key=lambda mistake: -mistake.rank)

    def contexts(self) -> dict[str, dict[str, list[Context]]]:
        """Return the contexts of each entity on either side of a mistake, by label and part."""
        if self.shown is None:
            return {}
        involved = {name for m in self.mistakes for name in (m.entity, m.mistaken_for)}
        return {
            label: dict(zip(self.parts, parts, strict=True))
            for label, *parts in zip(self.shown.labels, self.shown.a, self.shown.b, strict=True)
            if label in involved
        }


def confusions_in_work(
    runs: Sequence[SavedRun], work_id: int, data: Path | None, notes: list[str]
) -> list[WorkConfusion]:
    """Collect a work's matches from each run that has its matrices."""

    @cache
    def read(folder: Path | None) -> Work | None:
        infos = [info for info in read_infos(folder) if info.work_id == work_id] if folder else []
        return next(read_works(folder, infos), None) if folder else None

    found = []
    for run in (run for run in runs if run.matrices):
        for task, item in run.items():
            if item.work_id == work_id:
                work = read(source_of(run.tests[task], data))
                tests = matchings(work, run.result.protocol, [TESTS[task]]) if work else []
                shown = next((test for test in tests if _was_scored_as(test, item)), None)
                if shown is None:
                    notes.append(f"The contexts of work {work_id} need the data of {run.label}.")
                title = work.info.title if work and shown else ""
                found.append(
                    WorkConfusion(run, task, item, run.matrix(task, item, "ab"), title, shown)
                )
    return found


def confusion_tables(found: Sequence[WorkConfusion]) -> dict[str, pd.DataFrame]:
    """Make a table of a work's mistakes, and one of the contexts behind them."""

    def table(rows: Any) -> pd.DataFrame:
        return pd.DataFrame(
            {"run": view.run.label, "task": view.task, "category": view.item.category, **row}
            for view in found
            for row in rows(view)
        )

    return {
        "mistakes": table(lambda view: map(Mistake._asdict, view.mistakes)),
        "contexts": table(_context_rows),
    }


def _context_rows(view: WorkConfusion) -> Iterator[dict[str, str]]:
    for label, parts in view.contexts().items():
        for part, contexts in parts.items():
            yield from ({"entity": label, "part": part, "text": c.text} for c in contexts)


def _was_scored_as(test: Matching, item: Ranks) -> bool:
    return (test.category, test.labels, test.sizes) == (item.category, item.labels, item.contexts)
