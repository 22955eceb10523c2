"""Results, cut down to what the leaderboard shows, so that a thousand fit in memory."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from aficionados.benchmark.result import ModelInfo, Result, TaskName, TaskRun
from aficionados.benchmark.scoring import Statistic, figures, resamples, work_mrr
from aficionados.leaderboard.folder import is_row, result_files, row_files, slug
from aficionados.leaderboard.items import run_key
from aficionados.leaderboard.marks import Mark, read_marks
from aficionados.leaderboard.rules import arithmetic, why_unranked
from aficionados.leaderboard.validation import refusal
from aficionados.plumbing.parallel import run_jobs
from aficionados.plumbing.progress import notice, progress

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
    files = [(path, True, marks.of(path)) for path in row_files(board)]
    files += [(path, False, None) for path in result_files(local) if not is_row(path, board)]
    # A process takes as long to start as dozens of results take to read.
    read = run_jobs(_read, files, processes=len(files) // 100)
    entries = [e for some in progress(read, "Reading results", len(files), "result") for e in some]
    # The two metonymy tasks are the same under every protocol: show the standard row's.
    entries.sort(key=lambda e: (not e.source.submitted, e.source.protocol != "standard"))
    return _each_once(entries)


def _read(file: tuple[Path, bool, Mark | None]) -> list[Entry]:
    return list(_entries(*file))


def _entries(path: Path, submitted: bool, mark: Mark | None) -> Iterator[Entry]:
    result = Result.load(path)
    if reasons := list(arithmetic(result)):
        raise refusal(path, reasons)
    provenance = result.model_dump(mode="json", include={"date", "command", "environment"})
    source = Source(
        path, result.model.name, result.model, result.protocol.name, submitted, mark, provenance
    )
    for task, run in result.tasks.items():
        yield Entry(
            source,
            task,
            run.model_dump(include={"dataset", "version", "fingerprint"}),
            " ".join(why_unranked(result, task)),
            {key: value for key, value in result.scores.items() if key.startswith(task)},
            {key: value for key, value in result.intervals.items() if key.startswith(task)},
            hashlib.sha256(run.model_dump_json().encode()).digest(),
            *_spread(task, run),
        )


def _spread(task: TaskName, run: TaskRun) -> tuple[dict[int | str, float], np.ndarray]:
    """The headline score of each cluster alone, and in each resample."""
    clusters: Sequence[Any]
    statistic: Statistic | None
    if run.kind == "matching":
        # Not through `figures`, whose other scores would take a fifth of a page's build.
        works = {w.work_id: work_mrr(w) for w in run.items if w.category == "proper"}
        clusters = sorted(works)
        values = np.array([works[work_id] for work_id in sorted(works)])
        statistic = (lambda weights: weights @ values / len(values)) if works else None
    else:
        if run.kind == "metonymy":
            clusters = sorted({item.target_id for item in run.items})
        else:
            clusters = sorted({item.work_id for item in run.items if item.split == "test"})
        found = figures({task: run}).get(HEADLINES[task])
        statistic = found[0] if isinstance(found, tuple) else None
    # A user's own book may have nouns to test, but no characters.
    if statistic is None:
        return {}, np.empty(0)
    count = len(clusters)
    alone = zip(clusters, statistic(count * np.eye(count)).tolist(), strict=True)
    # Only a target with no valid candidate scores 0, and it does so for every model.
    return {key: value for key, value in alone if value}, statistic(resamples(count, 0))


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
