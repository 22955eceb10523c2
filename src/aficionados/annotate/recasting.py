"""Apply a user's edits of the cast table, which move each wording's mentions to a character."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple
from unicodedata import normalize

from aficionados.core.records import Mention

MINOR = "minor"  # a person who is not in the cast
NOT_A_PERSON = "not_a_person"


class CastEdit(NamedTuple):
    """One changed row of a cast table: a wording, whom the rules took it for, and who it is."""

    wording: str
    found_as: str  # the rules' label, MINOR, or nothing where they saw no person
    character: str  # a label, MINOR or NOT_A_PERSON


def as_label(wording: str) -> str:
    """Make a label of a wording: "Mr. O'Shea" gives `mr_oshea`."""
    return "_".join(re.findall(r"[^\W_]+", re.sub("['’]", "", normalize("NFC", wording).lower())))


class Recasting:
    """The edits, as they apply to the story and to the companion page."""

    def __init__(self, edits: Iterable[CastEdit]) -> None:
        self._edits = {(edit.wording, edit.found_as): edit.character for edit in edits}
        # The rules may have missed a name, or hidden it only as a stray piece of another.
        self._added = {
            wording: character
            for (wording, found_as), character in self._edits.items()
            if found_as in ("", MINOR) and character != NOT_A_PERSON
        }
        longest_first = "|".join(map(re.escape, sorted(self._added, key=len, reverse=True)))
        self._search = re.compile(rf"(?<![^\W_])(?:{longest_first})(?![^\W_])")
        self._successors: dict[str, str] = {}
        self._cast: set[str] = set()
        self._worded: set[tuple[str, str]] = set()  # the story's wordings, with their labels

    def story(
        self, texts: Sequence[str], names: list[list[Mention]], listed_above: int
    ) -> list[list[Mention]]:
        """Apply the edits to the story's mentions.

        Call this before `page`, since the story decides who has more than `listed_above` mentions
        and so is in the cast.
        """
        fates: dict[str, Counter[str]] = defaultdict(Counter)
        for text, mentions in zip(texts, names, strict=True):
            for mention in mentions:
                fates[mention.label][self._character(text, mention)] += 1
        # Another wording on the page goes where most of its character's mentions went.
        self._successors = {old: new.most_common(1)[0][0] for old, new in fates.items() if old}
        recast = [self._recast(text, found) for text, found in zip(texts, names, strict=True)]
        counts = Counter(mention.label for mentions in recast for mention in mentions)
        self._cast = {label for label, count in counts.items() if count > listed_above} - {MINOR}
        self._worded = {
            (text[m.start : m.end], m.label)
            for text, mentions in zip(texts, names, strict=True)
            for m in mentions
        }
        return list(map(self._within_cast, recast))

    def page(self, texts: Sequence[str], names: list[list[Mention]]) -> list[list[Mention]]:
        """Apply the edits to the mentions in the page about the book."""

        def inherited(text: str, mention: Mention) -> Mention:
            if (text[mention.start : mention.end], mention.label) in self._worded:
                return mention
            return mention._replace(label=self._successors.get(mention.label, mention.label))

        return [
            self._within_cast(self._recast(text, [inherited(text, m) for m in mentions]))
            for text, mentions in zip(texts, names, strict=True)
        ]

    def is_no_person(self, wording: str) -> bool:
        """Whether the user said that a wording, found as a minor name, names no person."""
        return self._edits.get((wording, MINOR)) == NOT_A_PERSON

    def _character(self, text: str, mention: Mention) -> str:
        label = mention.label or MINOR
        return self._edits.get((text[mention.start : mention.end], label), label)

    def _recast(self, text: str, mentions: list[Mention]) -> list[Mention]:
        recast = [m._replace(label=self._character(text, m)) for m in mentions]
        for found in self._search.finditer(text) if self._added else ():
            start, end = found.span()
            touched = [m for m in recast if m.start < end and start < m.end]
            # "Old Tom" takes the place of the "Tom" in it, but "Tom" leaves "Tom Hale" alone.
            if all(start <= m.start and m.end <= end and m[:2] != (start, end) for m in touched):
                recast = [m for m in recast if m not in touched]
                recast.append(Mention(start, end, "proper", self._added[found[0]]))
        return sorted(m for m in recast if m.label != NOT_A_PERSON)

    def _within_cast(self, mentions: list[Mention]) -> list[Mention]:
        return [
            Mention(m.start, m.end, "proper", m.label)
            if m.label in self._cast
            else Mention(m.start, m.end, "person")
            for m in mentions
        ]
