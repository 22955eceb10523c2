"""Entries that can be compared, in order, with their ranks and tie groups."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from aficionados.benchmark.metrics import TIE
from aficionados.benchmark.scoring import interval
from aficionados.benchmark.task import Measure, Task, chance
from aficionados.benchmark.tasks import TASKS, get_task
from aficionados.core.protocols import PROTOCOLS
from aficionados.leaderboard.entries import RAW_ONLY, SECTIONS, Entry


class Place(NamedTuple):
    """Controls, results with raw scores only and unranked views have no rank and no group."""

    entry: Entry
    rank: int | None = None
    group: str | None = None


@dataclass(frozen=True)
class View:
    """One task on one set of items."""

    task: Task
    protocol: str
    dataset: str
    unranked: str
    places: list[Place]

    def key(self, column: Measure) -> str:
        return f"{self.task.name}.{column.key}"

    def chance(self, column: Measure) -> float | None:
        return chance(column, self.key(column), self._fullest)

    def yardstick(self, name: str, column: Measure) -> float | None:
        return self._fullest.get(f"{self.task.name}.{name}.{column.key}")

    @property
    def _fullest(self) -> dict[str, float]:
        return max((place.entry.scores for place in self.places), key=len)


def make_views(entries: Iterable[Entry]) -> list[View]:
    together = defaultdict(list)
    for entry in entries:
        together[entry.view].append(entry)
    views = []
    for members in together.values():
        members.sort(key=lambda e: (SECTIONS.index(e.section), -e.headline, e.row.name))
        first, task = members[0], get_task(members[0].task)
        protocol = first.row.protocol if task.has_protocols else "standard"
        sections = groupby(members, key=lambda entry: entry.section)
        places = [place for _, some in sections for place in _rank(some)]
        views.append(View(task, protocol, first.data["dataset"], first.unranked, places))
    protocols, tasks = list(PROTOCOLS), list(TASKS)
    return sorted(
        views,
        key=lambda v: (bool(v.unranked), protocols.index(v.protocol), tasks.index(v.task.name)),
    )


def _rank(best_first: Iterable[Entry]) -> Iterator[Place]:
    """A tie group ends at the first model that a paired bootstrap puts below the group's best."""
    leader = previous = None
    count = rank = group = 0
    for entry in best_first:
        if entry.row.model.control or entry.unranked or entry.section == RAW_ONLY:
            yield Place(entry)
            continue
        count += 1
        if previous is None or previous.headline - entry.headline > TIE:
            rank = count
            if leader is None or interval(leader.resampled - entry.resampled)[0] > TIE:
                leader, group = entry, group + 1
        previous = entry
        yield Place(entry, rank, _letters(group))


def _letters(number: int) -> str:
    """A to Z, then AA, so that a group is not taken for a rank."""
    before, last = divmod(number - 1, 26)
    return (_letters(before) if before else "") + chr(ord("A") + last)
