"""Results, cut down to what the leaderboard shows, so that a thousand fit in memory."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, cast

import numpy as np

from aficionados.benchmark.result import ModelInfo, Result, TaskName, TaskRun
from aficionados.benchmark.scoring import Statistic, figures, resamples
from aficionados.leaderboard.folder import is_row, result_files, row_files, slug
from aficionados.leaderboard.items import run_key
from aficionados.leaderboard.marks import Mark, read_marks
from aficionados.leaderboard.rules import arithmetic, why_unranked
from aficionados.leaderboard.validation import refusal
from aficionados.progress import notice, progress

HEADLINES: dict[TaskName, str] = {
    "doppelganger": "doppelganger.proper.mrr",
    "quality": "quality.proper.mrr",
    "metonymy": "metonymy.average_precision",
    "covert-event": "covert-event.mrr",
}


@dataclass(frozen=True)
class Source:
    """One result file."""

    path: Path
    name: str
    model: ModelInfo
    protocol: str
    submitted: bool
    mark: Mark | None
    provenance: dict[str, Any]

    @property
    def status(self) -> str:
        if not self.submitted:
            return "local, not submitted"
        if not self.mark:
            return "self-reported"
        return (
            "run by the maintainers" if self.mark.difference is None else "rerun by the maintainers"
        )


@dataclass(frozen=True)
class Entry:
    """One task of one result."""

    source: Source
    task: TaskName
    data: dict[str, Any]  # the dataset, its version and the fingerprint
    unranked: str  # the reason, if it is
    scores: dict[str, float]
    intervals: dict[str, tuple[float, float]]
    records: bytes  # a hash of every item's outcome
    by_cluster: dict[int | str, float]  # the headline score of each work or target
    resampled: np.ndarray  # the headline score in each bootstrap resample

    @property
    def headline(self) -> float:
        return self.scores.get(HEADLINES[self.task], 0.0)

    @property
    def view(self) -> tuple[str, ...]:
        """Entries can be compared if they agree in this."""
        key = run_key(self.task, self.source.protocol)
        return (key, self.unranked, self.data["fingerprint"]) if self.unranked else (key,)


def read_entries(board: Path, local: Sequence[Path] = ()) -> list[Entry]:
    """The board's rows, and then whatever the local results add to them."""
    marks = read_marks(board)
    rows = row_files(board)
    files = [(path, True) for path in rows]
    files += [(path, False) for path in result_files(local) if not is_row(path, board)]
    entries: list[Entry] = []
    for path, submitted in progress(files, "Reading results", unit="result"):
        entries += _entries(path, submitted, marks.of(path) if submitted else None)
    # The two metonymy tasks are the same under every protocol: show the standard row's.
    entries.sort(key=lambda e: (not e.source.submitted, e.source.protocol != "standard"))
    return _each_once(entries)


def _entries(path: Path, submitted: bool, mark: Mark | None) -> Iterator[Entry]:
    result = Result.load(path)
    if reasons := list(arithmetic(result)):
        raise refusal(path, reasons)
    provenance = result.model_dump(mode="json", include={"date", "command", "environment"})
    source = Source(
        path, result.model.name, result.model, result.protocol.name, submitted, mark, provenance
    )
    found = figures(result.tasks)
    for task, run in result.tasks.items():
        by_cluster, resampled = {}, np.empty(0)
        # A user's own book may have nouns to test, but no characters.
        if HEADLINES[task] in found:
            statistic, count = cast(tuple[Statistic, int], found[HEADLINES[task]])
            alone = statistic(count * np.eye(count)).tolist()
            # Only a target with no valid candidate scores 0, and it does so for every model.
            by_cluster = {k: v for k, v in zip(_clusters(run), alone, strict=True) if v}
            resampled = statistic(resamples(count, 0))
        yield Entry(
            source,
            task,
            run.model_dump(include={"dataset", "version", "fingerprint"}),
            " ".join(why_unranked(result, task)),
            {key: value for key, value in result.scores.items() if key.startswith(task)},
            {key: value for key, value in result.intervals.items() if key.startswith(task)},
            hashlib.sha256(run.model_dump_json().encode()).digest(),
            by_cluster,
            resampled,
        )


def _clusters(run: TaskRun) -> Sequence[int | str]:
    if run.kind == "metonymy":
        return sorted({item.target_id for item in run.items})
    if run.kind == "covert-event":
        return sorted({item.work_id for item in run.items if item.split == "test"})
    return sorted(item.work_id for item in run.items if item.category == "proper")


def _each_once(entries: Sequence[Entry]) -> list[Entry]:
    kept = []
    by_name: dict[object, Entry] = {}
    by_records: dict[object, Entry] = {}
    for entry in entries:
        source = entry.source
        name = (entry.view, slug(source.name))
        records = (entry.view, entry.records, source.model.spec)
        namesake, twin = by_name.get(name), by_records.get(records)
        # `submit` may have renamed the model.
        if twin and twin.source.submitted and not source.submitted:
            continue
        if namesake and _same_model(entry, namesake):
            if abs(entry.headline - namesake.headline) > 5e-4:
                notice(
                    f"{source.path} gives {HEADLINES[entry.task]} {entry.headline:.3f}, but the "
                    f"same model's row, which is shown, has {namesake.headline:.3f}."
                )
            continue
        if namesake:
            entry = replace(entry, source=replace(source, name=f"{source.name} ({source.path})"))
        by_name.setdefault(name, entry)
        by_records.setdefault(records, entry)
        kept.append(entry)
    return kept


def _same_model(entry: Entry, namesake: Entry) -> bool:
    if entry.records == namesake.records:
        return True
    # Users give their experiments one name, so only a row can stand in for another run.
    one, other = entry.source.model, namesake.source.model
    alike = (one.settings, one.background) == (other.settings, other.background)
    return namesake.source.submitted and alike and one.revision in (None, other.revision)
