"""Groups entries into tables, and gives each entry its rank and its tie group."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from aficionados.benchmark.metrics import TIE
from aficionados.benchmark.scoring import interval
from aficionados.benchmark.task import Measure, Task, chance
from aficionados.benchmark.tasks import TASKS, get_task
from aficionados.core.protocols import PROTOCOLS
from aficionados.leaderboard.entries import UNRANKED_SECTIONS, Entry

# The three tasks that every summary shows first, and what it calls them.
HEADLINES = {
    "lineup": "Characters",
    "lineup-multilingual": "Characters in other languages",
    "covert-event-2": "Covert events",
}


class Place(NamedTuple):
    """An entry's position in its table.

    Attributes:
        rank: Its rank within its track. None if the table or the entry's section is not ranked.
        group: The letter of its tie group. A paired test cannot tell a group's models from the
            best of them.
    """

    entry: Entry
    rank: int | None = None
    group: str | None = None


@dataclass(frozen=True)
class View:
    """One table of the leaderboard: one task, on one set of items.

    Attributes:
        unranked: Why these scores cannot be compared with the leaderboard's. Empty if they can.
        places: The best model's track comes first, and the sections with no ranks come last.
    """

    task: Task
    protocol: str
    dataset: str
    unranked: str
    places: list[Place]

    @property
    def is_standard(self) -> bool:
        """Whether this is the task's ranked table under the standard protocol."""
        return self.protocol == "standard" and not self.unranked

    @property
    def ranked(self) -> list[Entry]:
        """The entries that have a rank, best first, whatever their track."""
        return sorted((p.entry for p in self.places if p.rank), key=lambda entry: -entry.score)

    def section(self, title: str) -> list[Entry]:
        """Return the entries under one heading, best first."""
        return [place.entry for place in self.places if place.entry.section == title]

    def key(self, column: Measure) -> str:
        """Return the key of a column's score, such as `lineup.accuracy`."""
        return f"{self.task.name}.{column.key}"

    def chance(self, column: Measure | None = None) -> float | None:
        """Return what guessing scores in a column, by default the task's main one."""
        column = column or self.task.columns[0]
        return chance(column, self.key(column), self._fullest_scores)

    def yardstick(self, name: str, column: Measure) -> float | None:
        """Return the score of a control that needs no model, such as `most_mentioned`."""
        return self._fullest_scores.get(f"{self.task.name}.{name}.{column.key}")

    @property
    def _fullest_scores(self) -> dict[str, float]:
        entries = (place.entry for place in self.places)
        return max(entries, key=lambda entry: (not entry.row.sample, len(entry.scores))).scores


def make_views(entries: Iterable[Entry]) -> list[View]:
    """Put the entries into tables. The standard protocol's come first, and unranked ones last."""
    together = defaultdict(list)
    for entry in entries:
        together[entry.view].append(entry)
    protocols, tasks = list(PROTOCOLS), [*HEADLINES, *TASKS]
    return sorted(
        map(_make_view, together.values()),
        key=lambda v: (bool(v.unranked), protocols.index(v.protocol), tasks.index(v.task.name)),
    )


def standard_views(views: Iterable[View]) -> dict[str, View]:
    """Return each task's ranked table under the standard protocol, by the task's name."""
    return {view.task.name: view for view in views if view.is_standard}


def _make_view(entries: list[Entry]) -> View:
    first, task = entries[0], get_task(entries[0].task)
    sections = defaultdict(list)
    for entry in sorted(entries, key=lambda entry: (-entry.score, entry.row.name)):
        sections[entry.section].append(entry)
    tracks = [title for title in sections if title not in UNRANKED_SECTIONS]
    places: list[Place] = []
    for title in (*tracks, *UNRANKED_SECTIONS):
        is_ranked = title in tracks and not first.unranked
        places += _rank(sections[title]) if is_ranked else map(Place, sections[title])
    protocol = first.row.protocol if task.has_protocols else "standard"
    return View(task, protocol, first.data["dataset"], first.unranked, places)


def _rank(best_first: Iterable[Entry]) -> Iterator[Place]:
    """Rank one track. A new tie group starts at a model that is clearly below the last's best."""
    leader = previous = None
    rank = group = 0
    for position, entry in enumerate(best_first, 1):
        if previous is None or previous.score - entry.score > TIE:
            rank = position
            if leader is None or interval(leader.resampled - entry.resampled)[0] > TIE:
                leader, group = entry, group + 1
        previous = entry
        yield Place(entry, rank, _letters(group))


def _letters(number: int) -> str:
    """Count A to Z and then AA, so that a group is not taken for a rank."""
    before, last = divmod(number - 1, 26)
    return (_letters(before) if before else "") + chr(ord("A") + last)
