"""Changing a text while remembering where each part of it came from."""

from bisect import bisect_right
from collections.abc import Iterable
from typing import NamedTuple


class Edit(NamedTuple):
    """A replacement for the span from `start` to `end`."""

    start: int
    end: int
    replacement: str = ""


def edited(text: str, edits: Iterable[Edit]) -> str:
    """Apply edits that are in order and do not overlap."""
    pieces, done = [], 0
    for start, end, replacement in edits:
        pieces += [text[done:start], replacement]
        done = end
    return "".join(pieces) + text[done:]


class Revision:
    """A text that is edited in rounds, with a way between its offsets and the original's."""

    def __init__(self, original: str) -> None:
        self.text = original
        # For each round, the offsets at which its edits end: before it, and after it.
        self._rounds: list[tuple[list[int], list[int]]] = []

    def apply(self, edits: Iterable[Edit]) -> None:
        """Make one round of edits, whose offsets are in the text as it now stands."""
        edits = list(edits)
        before, after = [0], [0]
        for start, end, replacement in edits:
            after.append(after[-1] + start - before[-1] + len(replacement))
            before.append(end)
        self._rounds.append((before, after))
        self.text = edited(self.text, edits)

    def original_span(self, start: int, end: int) -> tuple[int, int]:
        """Give the span of the original text that a span of the edited text came from."""
        for before, after in reversed(self._rounds):
            # By its last character, since what was deleted just after a span is no part of it.
            start, end = _carry(start, after, before), _carry(end - 1, after, before) + 1
        return start, end

    def revised_offset(self, offset: int) -> int:
        """Give the place in the edited text of an offset in the original."""
        for before, after in self._rounds:
            offset = _carry(offset, before, after)
        return offset


def _carry(offset: int, ours: list[int], theirs: list[int]) -> int:
    """Carry an offset over one round, given where its edits end on each side."""
    last = bisect_right(ours, offset) - 1
    carried = theirs[last] + offset - ours[last]
    return min(carried, theirs[last + 1]) if last + 1 < len(theirs) else carried
