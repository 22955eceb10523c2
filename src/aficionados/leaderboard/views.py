"""Entries that can be compared, in order, with their ranks and tie groups."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from aficionados.benchmark.loading import TASKS
from aficionados.benchmark.metrics import TIE
from aficionados.benchmark.result import TaskName
from aficionados.benchmark.scoring import interval
from aficionados.dataset.protocols import DEFAULT_CONTEXTS
from aficionados.dataset.selection import NOVEL_TASKS
from aficionados.leaderboard.entries import Entry


class Place(NamedTuple):
    """Controls, and all entries of an unranked view, have no rank and no group."""

    entry: Entry
    rank: int | None = None
    group: str | None = None


@dataclass(frozen=True)
class View:
    """One task on one set of items."""

    task: TaskName
    protocol: str
    dataset: str
    unranked: str
    places: list[Place]

    def chance(self, key: str) -> float | None:
        prefix, _, metric = key.rpartition(".")
        scores = self.places[0].entry.scores
        return 0.0 if metric.startswith("phi") else scores.get(f"{prefix}.chance_{metric}")


def make_views(entries: Iterable[Entry]) -> list[View]:
    together = defaultdict(list)
    for entry in entries:
        together[entry.view].append(entry)
    views = []
    for members in together.values():
        members.sort(key=lambda entry: (-entry.headline, entry.source.name))
        first = members[0]
        protocol = first.source.protocol if first.task in NOVEL_TASKS else "standard"
        places = map(Place, members) if first.unranked else _rank(members)
        views.append(
            View(first.task, protocol, first.data["dataset"], first.unranked, list(places))
        )
    protocols = list(DEFAULT_CONTEXTS)
    return sorted(
        views, key=lambda v: (bool(v.unranked), protocols.index(v.protocol), TASKS.index(v.task))
    )


def _rank(best_first: Sequence[Entry]) -> Iterator[Place]:
    """A tie group ends at the first model that a paired bootstrap puts below the group's best."""
    leader = previous = None
    count = rank = group = 0
    for entry in best_first:
        if entry.source.model.control:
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
