"""Results, cut down to what the leaderboard shows, so that a thousand fit in memory."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from aficionados.benchmark.model_info import ModelInfo
from aficionados.benchmark.results.frozen_items import frozen_key
from aficionados.benchmark.results.result import Result
from aficionados.benchmark.scoring import Figures, Scores, Statistic, resamples, summarise
from aficionados.benchmark.tasks import get_task
from aficionados.benchmark.tasks.scores import figures, is_reproducible
from aficionados.benchmark.tracks import TITLES, WHOLE_CAST, Track
from aficionados.leaderboard.beside import same_items
from aficionados.leaderboard.folder import is_row, known_rows, result_files, slug
from aficionados.leaderboard.marks import Mark, read_marks
from aficionados.leaderboard.rules import arithmetic, why_unranked
from aficionados.leaderboard.validation import refusal
from aficionados.plumbing.parallel import run_jobs
from aficionados.plumbing.progress import notice, progress

RAW_ONLY, CONTROLS = "Raw scores only, so not ranked", "Controls"
SECTIONS = ("", *TITLES.values(), RAW_ONLY, CONTROLS)


@dataclass(frozen=True)
class Row:
    """One result file, submitted or local."""

    path: Path
    name: str
    model: ModelInfo
    protocol: str
    submitted: bool
    mark: Mark | None
    provenance: dict[str, Any]
    track: Track | None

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

    row: Row
    task: str
    data: dict[str, Any]  # the dataset, its version and the fingerprint
    unranked: str  # the reason, if it is
    scores: dict[str, float]
    intervals: dict[str, tuple[float, float]]
    records: bytes  # a hash of every item's outcome
    by_cluster: dict[int | str, float]  # the headline score of each work or target
    resampled: np.ndarray  # the headline score in each bootstrap resample

    @property
    def headline(self) -> float:
        """The task's headline score, or else the first of its columns that the result has."""
        keys = (f"{self.task}.{column.key}" for column in get_task(self.task).columns)
        return next((self.scores[key] for key in keys if key in self.scores), 0.0)

    @property
    def section(self) -> str:
        """The heading that it stands under. Ranks count within each."""
        task = get_task(self.task)
        if not task.masked:
            return ""
        if self.row.model.control:
            return CONTROLS
        if task.headline not in self.scores:
            return RAW_ONLY
        return TITLES[self.row.track or WHOLE_CAST]

    @property
    def view(self) -> tuple[str, ...]:
        """Entries can be compared if they agree in this."""
        key = frozen_key(self.task, self.row.protocol)
        return (key, self.unranked, self.data["fingerprint"]) if self.unranked else (key,)


def read_entries(board: Path, local: Sequence[Path] = ()) -> list[Entry]:
    """The board's rows, and then whatever the local results add to them."""
    rows = known_rows(board)
    marks = {folder: read_marks(folder) for folder in {board, *(row.parents[1] for row in rows)}}
    files = [(path, True, marks[path.parents[1]].of(path)) for path in rows]
    files += [(path, False, None) for path in result_files(local) if not is_row(path, board)]
    # A process takes as long to start as dozens of results take to read.
    read = run_jobs(_read, files, processes=len(files) // 100)
    entries = [e for some in progress(read, "Reading results", len(files), "result") for e in some]
    entries += _on_the_same_works(entries)
    # A task on phrases is the same under every protocol: show the standard row's.
    entries.sort(key=lambda e: (not e.row.submitted, e.row.protocol != "standard"))
    return _each_once(entries)


def _read(file: tuple[Path, bool, Mark | None]) -> list[Entry]:
    """Scores are computed from the records, so an old row has those that came after it."""
    path, submitted, mark = file
    result = Result.load(path)
    provenance = result.model_dump(mode="json", include={"date", "command", "environment", "runs"})
    model, protocol = result.model, result.protocol.name
    row = Row(path, model.name, model, protocol, submitted, mark, provenance, result.track)
    found = figures(result.tasks)
    scores = summarise(found, result.seed)
    if reasons := list(arithmetic(result, scores)):
        raise refusal(path, reasons)
    return _entries(row, result, found, scores)


def _entries(row: Row, result: Result, found: Figures, summary: Scores) -> list[Entry]:
    scores, intervals = summary
    return [
        Entry(
            row,
            task,
            held.model_dump(include={"dataset", "version", "fingerprint"}),
            " ".join(why_unranked(result, task)),
            {key: value for key, value in scores.items() if key.startswith(f"{task}.")},
            {key: value for key, value in intervals.items() if key.startswith(f"{task}.")},
            hashlib.sha256(held.model_dump_json().encode()).digest(),
            *_spread(found.get(get_task(task).headline)),
        )
        for task, held in result.tasks.items()
    ]


def _on_the_same_works(entries: Sequence[Entry]) -> list[Entry]:
    """The rows again, cut down to the works of each local result that has only some."""
    load, added = cache(Result.load), []
    for local in {e.view: e for e in entries if e.unranked and e.data["version"]}.values():
        for entry in entries:
            if entry.row.submitted and entry.view == local.view[:1]:
                row = load(entry.row.path)
                if items := same_items(load(local.row.path), row, local.task):
                    held = {local.task: row.tasks[local.task].model_copy(update={"items": items})}
                    found, cut = figures(held), row.model_copy(update={"tasks": held})
                    (new,) = _entries(entry.row, cut, found, summarise(found, row.seed))
                    added.append(replace(new, data=local.data, unranked=local.unranked))
    return added


def _spread(headline: Statistic | float | None) -> tuple[dict[int | str, float], np.ndarray]:
    """The headline score of each cluster alone, and in each resample."""
    if not isinstance(headline, Statistic):  # the result has no characters, or no centred scores
        return {}, np.empty(0)
    count = len(headline.clusters)
    alone = zip(headline.clusters, headline.of(count * np.eye(count)).tolist(), strict=True)
    return dict(alone), headline.of(resamples(count, 0))


def _each_once(entries: Sequence[Entry]) -> list[Entry]:
    kept = []
    by_name: dict[object, Entry] = {}
    by_records: dict[object, Entry] = {}
    for entry in entries:
        row = entry.row
        name = (entry.view, slug(row.name))
        records = (entry.view, entry.records, row.model.spec)
        namesake, twin = by_name.get(name), by_records.get(records)
        # `submit` may have renamed the model.
        if twin and twin.row.submitted and not row.submitted:
            continue
        if namesake and _same_model(entry, namesake):
            for key in (k for k in entry.scores if is_reproducible(k) and k in namesake.scores):
                if abs(entry.scores[key] - namesake.scores[key]) > 5e-4:
                    notice(
                        f"{row.path} gives {entry.scores[key]:.3f} on {key}, but the "
                        f"same model's row, which is shown, has {namesake.scores[key]:.3f}."
                    )
                    break
            continue
        if namesake:
            entry = replace(entry, row=replace(row, name=f"{row.name} ({row.path})"))
        by_name.setdefault(name, entry)
        by_records.setdefault(records, entry)
        kept.append(entry)
    return kept


def _same_model(entry: Entry, namesake: Entry) -> bool:
    if entry.records == namesake.records:
        return True
    # Users give their experiments one name, so only a row can stand in for another run.
    one, other = entry.row.model, namesake.row.model
    alike = all(getattr(one, f) == getattr(other, f) for f in ("settings", "background", "whiten"))
    return namesake.row.submitted and alike and one.revision in (None, other.revision)
