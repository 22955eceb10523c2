"""Reads result files, and keeps only what the leaderboard shows, so a thousand fit in memory."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from aficionados.benchmark.model_info import ModelInfo
from aficionados.benchmark.results.frozen_items import frozen_key
from aficionados.benchmark.results.result import Result
from aficionados.benchmark.scoring import Figures, Scores, Statistic, resamples, summarise
from aficionados.benchmark.task import Task
from aficionados.benchmark.tasks import get_task
from aficionados.benchmark.tasks.scores import figures, is_reproducible
from aficionados.benchmark.tracks import READER, TITLES, WHOLE_CAST, Track
from aficionados.leaderboard.beside import same_items, with_items
from aficionados.leaderboard.folder import is_row, known_rows, result_files, slug
from aficionados.leaderboard.marks import Mark, read_marks
from aficionados.leaderboard.rules import arithmetic, why_not_whole
from aficionados.leaderboard.validation import refusal
from aficionados.plumbing.parallel import run_jobs
from aficionados.plumbing.progress import notice, progress

# The headings that a table's rows stand under. Each track is one, and the rest are not ranked.
PHRASE_MODELS = "Embeddings and pair scorers"  # on phrases, all but the readers share one track
RAW_ONLY = "Raw scores only, so not ranked"
SAMPLED = "On a fixed sample, so not ranked"
CEILING = "Model-labelled ceiling, not ranked"
CONTROLS = "Controls"
UNRANKED_SECTIONS = (RAW_ONLY, SAMPLED, CEILING, CONTROLS)

_READER_NOTES = {
    "abstained": "abstained on {:.1%}",
    "memory.known": "knows {:.0%} of the novels",
    "memory.unknown_accuracy": "scores {:.3f} on those that it does not know",
}
_FILES_PER_PROCESS = 50  # fewer are read in less time than more processes take to start
_VISIBLE_DIFFERENCE = 5e-4  # scores are shown to three decimals


@dataclass(frozen=True)
class Row:
    """What the leaderboard keeps of one result file, apart from its scores.

    Attributes:
        name: The model's name, with the file's path if another model has the same name.
        submitted: False for a local result, which is not in the leaderboard's folder.
        mark: The maintainers' record that they ran or reran it.
        provenance: The date, environment and commands of the whole result.
        sample: The size of the fixed sample that it answered, if it did not take whole tasks.
    """

    path: Path
    name: str
    model: ModelInfo
    protocol: str
    submitted: bool
    mark: Mark | None
    provenance: dict[str, Any]
    track: Track | None
    sample: int | None

    @property
    def status(self) -> str:
        """Who vouches for the row, in words."""
        if not self.submitted:
            return "local, not submitted"
        if not self.mark:
            return "self-reported"
        if self.mark.difference is None:
            return "run by the maintainers"
        return "rerun by the maintainers"


class Spread(NamedTuple):
    """How a task's main score varies with the items. A cluster is a work, a target or the like."""

    by_cluster: dict[int | str, float]  # the score of each cluster alone
    sizes: dict[int | str, int]  # each cluster's items; empty if all clusters weigh the same
    resampled: np.ndarray  # the score in each bootstrap resample


@dataclass(frozen=True)
class Entry:
    """One model's scores on one task.

    Attributes:
        track: The title of the track within which it is ranked.
        data: The dataset's name, its version and the items' fingerprint.
        coverage: What the scores cover, such as "development split". Empty for the whole test.
        unranked: Why the entry cannot stand in the leaderboard's table. Empty if it can.
        commands: The commands that give these scores.
        records: A hash of every item's outcome.
    """

    row: Row
    task: str
    track: str
    data: dict[str, Any]
    coverage: str
    unranked: str
    commands: list[str]
    scores: dict[str, float]
    intervals: dict[str, tuple[float, float]]
    records: bytes
    by_cluster: dict[int | str, float]
    sizes: dict[int | str, int]
    resampled: np.ndarray

    @property
    def score(self) -> float:
        """The task's main score, or else the first of its columns that the result has."""
        keys = (f"{self.task}.{column.key}" for column in get_task(self.task).columns)
        return next((self.scores[key] for key in keys if key in self.scores), 0.0)

    @property
    def interval(self) -> tuple[float, float] | None:
        """The 95% interval of the task's main score. A single work has none."""
        return self.intervals.get(get_task(self.task).headline)

    @property
    def section(self) -> str:
        """The heading that the entry stands under: its track, or why it has no rank."""
        if self.row.model.control:
            return CONTROLS
        if self.row.model.ceiling:
            return CEILING
        if self.row.sample and not self.unranked:
            return SAMPLED
        return self.track if get_task(self.task).headline in self.scores else RAW_ONLY

    @property
    def view(self) -> tuple[str, ...]:
        """A key that is equal for the entries that belong in one table."""
        key = frozen_key(self.task, self.row.protocol)
        return (key, self.unranked, self.data["fingerprint"]) if self.unranked else (key,)

    @property
    def reader_scores(self) -> dict[str, float]:
        """A reader's share of abstentions and its memory probe, by key. Empty for other models."""
        if self.track != TITLES[READER]:
            return {}
        keys = (f"{self.task}.{key}" for key in _READER_NOTES)
        return {key: self.scores[key] for key in keys if key in self.scores}

    @property
    def reader_notes(self) -> str:
        """The `reader_scores` in words, to show beside the reader's score."""
        scores = self.reader_scores.items()
        return "; ".join(_READER_NOTES[key.partition(".")[2]].format(x) for key, x in scores)


def read_rows(board: Path) -> list[Entry]:
    """Read the leaderboard's submitted rows.

    Raises:
        AficionadosError: If a file is not a result, or its scores do not follow from its records.
    """
    rows = known_rows(board)
    marks = {folder: read_marks(folder) for folder in {board, *(row.parents[1] for row in rows)}}
    return _read_files([(path, True, marks[path.parents[1]].of(path)) for path in rows])


def read_entries(
    board: Path, local: Sequence[Path] = (), rows: Sequence[Entry] | None = None
) -> list[Entry]:
    """Read the leaderboard's rows, and any local results that differ from them.

    Args:
        board: The leaderboard's folder.
        local: Result files that were not submitted, or folders of them.
        rows: What `read_rows` gave, if it has been called already.

    Raises:
        AficionadosError: As for `read_rows`.
    """
    own = [(path, False, None) for path in result_files(local) if not is_row(path, board)]
    entries = [*(read_rows(board) if rows is None else rows), *_read_files(own)]
    entries += _rows_on_the_same_works(entries)
    # A task on phrases is the same under every protocol: show the standard row's.
    entries.sort(key=lambda e: (not e.row.submitted, e.row.protocol != "standard"))
    return _without_duplicates(entries)


def _read_files(files: Sequence[tuple[Path, bool, Mark | None]]) -> list[Entry]:
    """Read files, each given with whether it was submitted and with its mark."""
    read = run_jobs(_read, files, processes=len(files) // _FILES_PER_PROCESS)
    return [e for some in progress(read, "Reading results", len(files), "result") for e in some]


def _read(file: tuple[Path, bool, Mark | None]) -> list[Entry]:
    """Compute a file's scores from its records, so that an old row gains any newer metric."""
    path, submitted, mark = file
    result = Result.load(path)
    row = Row(
        path=path,
        name=result.model.name,
        model=result.model,
        protocol=result.protocol.name,
        submitted=submitted,
        mark=mark,
        provenance=result.model_dump(mode="json", include={"date", "environment", "runs"})
        | {"commands": result.commands()},
        track=result.track,
        sample=result.sample,
    )
    found = figures(result.tasks)
    summary = summarise(found, result.seed)
    if reasons := list(arithmetic(result, summary)):
        raise refusal(path, reasons)
    return [_entry(row, result, task, found, summary) for task in result.tasks]


def _entry(row: Row, result: Result, task: str, found: Figures, summary: Scores) -> Entry:
    held, (scores, intervals) = result.tasks[task], summary
    return Entry(
        row=row,
        task=task,
        track=_track(result, task),
        data=held.model_dump(include={"dataset", "version", "fingerprint"}),
        coverage=result.coverage(task, protocol=False),
        unranked=" ".join(why_not_whole(result, task)),
        commands=result.commands(task),
        scores={key: value for key, value in scores.items() if key.startswith(f"{task}.")},
        intervals={
            key: shown_interval(found[key], ends)
            for key, ends in intervals.items()
            if key.startswith(f"{task}.")
        },
        records=hashlib.sha256(held.model_dump_json().encode()).digest(),
        **spread(found.get(get_task(task).headline))._asdict(),
    )


def _track(result: Result, task: str) -> str:
    if get_task(task).masked:
        return TITLES[result.track or WHOLE_CAST]
    # A reader of line-ups that also takes a task with no questions scores its phrases in pairs.
    only_reads = all(get_task(name).has_questions for name in result.tasks)
    return TITLES[READER] if result.track == READER and only_reads else PHRASE_MODELS


def shown_interval(score: Statistic | float, ends: tuple[float, float]) -> tuple[float, float]:
    """Return the 95% interval to show for a score, given its bootstrap interval.

    If every item is right, so is every resample, and the bootstrap would claim certainty. The
    exact binomial (Clopper-Pearson) interval is shown in its place.
    """
    if isinstance(score, Statistic) and len(score.sizes) and min(ends) == 1:
        return 0.025 ** (1 / int(sum(score.sizes))), 1.0
    return ends


def cluster_titles(task: Task, dataset: str) -> Mapping[Any, str]:
    """Return the titles of a task's clusters, by their ids, where the catalogue has them."""
    # A user's own books are numbered from 1, so the catalogue's titles are not theirs.
    return task.cluster_titles() if dataset in {"sample", *task.datasets} else {}


def spread(score: Statistic | float | None) -> Spread:
    """Compute a score for each cluster alone, and for each bootstrap resample."""
    if not isinstance(score, Statistic):  # the result has no characters, or no centred scores
        return Spread({}, {}, np.empty(0))
    count = len(score.clusters)
    alone = score.of(count * np.eye(count)).tolist()
    return Spread(
        dict(zip(score.clusters, alone, strict=True)),
        dict(zip(score.clusters, map(int, score.sizes), strict=False)),
        score.of(resamples(count, 0)),
    )


def _rows_on_the_same_works(entries: Sequence[Entry]) -> list[Entry]:
    """Cut the submitted rows down to the works of each local result that has only some."""
    load, added = cache(Result.load), []
    for local in {e.view: e for e in entries if e.unranked and e.data["version"]}.values():
        for entry in entries:
            same_data = entry.data["dataset"] == local.data["dataset"]
            if entry.row.submitted and entry.view == local.view[:1] and same_data:
                whole = load(entry.row.path)
                if items := same_items(load(local.row.path), whole, local.task):
                    cut = with_items(whole, local.task, items)
                    found = figures(cut.tasks)
                    new = _entry(entry.row, cut, local.task, found, summarise(found, cut.seed))
                    added.append(
                        replace(
                            new, data=local.data, unranked=local.unranked, coverage=local.coverage
                        )
                    )
    return added


def _without_duplicates(entries: Sequence[Entry]) -> list[Entry]:
    """Drop each local result that repeats a row, and rename any that only shares a row's name."""
    kept = []
    by_name: dict[object, Entry] = {}
    by_records: dict[object, Entry] = {}
    for entry in entries:
        row = entry.row
        name = (entry.view, slug(row.name), row.sample)
        records = (entry.view, entry.records, row.model.spec)
        namesake, twin = by_name.get(name), by_records.get(records)
        if twin and twin.row.submitted and not row.submitted:  # `submit` may rename a model
            continue
        if namesake and _is_same_model(entry, namesake):
            _report_disagreement(entry, namesake)
            continue
        if namesake:
            entry = replace(entry, row=replace(row, name=f"{row.name} ({row.path})"))
        by_name.setdefault(name, entry)
        by_records.setdefault(records, entry)
        kept.append(entry)
    return kept


def _is_same_model(entry: Entry, namesake: Entry) -> bool:
    if entry.records == namesake.records:
        return True
    # Users give their experiments one name, so only a row can stand in for another run.
    one, other = entry.row.model, namesake.row.model
    alike = all(getattr(one, f) == getattr(other, f) for f in ("settings", "background", "whiten"))
    return namesake.row.submitted and alike and one.revision in (None, other.revision)


def _report_disagreement(hidden: Entry, shown: Entry) -> None:
    for key in (key for key in hidden.scores if is_reproducible(key) and key in shown.scores):
        if abs(hidden.scores[key] - shown.scores[key]) > _VISIBLE_DIFFERENCE:
            notice(
                f"{hidden.row.path} gives {hidden.scores[key]:.3f} on {key}, but the "
                f"same model's row, which is shown, has {shown.scores[key]:.3f}."
            )
            return
