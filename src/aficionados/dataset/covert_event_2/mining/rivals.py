"""Rival sets: items with one noun and two events, each the answer equally often."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from aficionados.dataset.covert_event_2.items import RivalledEvent


def add_rivals(
    items: Sequence[RivalledEvent], passed: Mapping[str, Sequence[str]]
) -> list[RivalledEvent]:
    """Pair items of one split and noun, if the answer of each may be the other's distractor."""
    groups = defaultdict(list)
    for item in items:
        groups[item.split, item.noun].append(item)

    def are_rivals(one: RivalledEvent, other: RivalledEvent) -> bool:
        return one.answer in passed[other.item_id] and other.answer in passed[one.item_id]

    rivals = {}
    for free in groups.values():
        while partners := {
            a: some for a in free if (some := [b for b in free if are_rivals(a, b)])
        }:
            # The items with the fewest partners go first, which leaves the most to be paired.
            one = min(partners, key=lambda item: len(partners[item]))
            other = min(partners[one], key=lambda item: len(partners[item]))
            for item in (one, other):
                rivals[item] = tuple(sorted((one.answer, other.answer)))
                free.remove(item)
    return [replace(item, rivals=rivals.get(item, ())) for item in items]
