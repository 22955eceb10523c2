"""A character as a set of mentions, and measures of whether two such sets are one person."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from aficionados.annotate.names import Name, Span
from aficionados.annotate.tokens import Tagged

SCENE = 15  # sentences on either side of a mention
NEIGHBOURHOOD = 3  # sentences on either side, where two names must be closer still
# Even one person's names share a sentence now and then: '"Go, Mrs. Vere," he told Anne.'
_STRAY_CONTRAST, _STRAY_SHARE = 1.5, 0.1


@dataclass(eq=False)
class Character:
    """The mentions that are taken for one person's. Its length is their number.

    Attributes:
        spans: The mentions, by name.
        gender: "m", "f", or "" if unknown.
        confirmed: Whether a correction says that this is a character, whatever the evidence.
    """

    spans: dict[Name, list[Span]] = field(default_factory=dict)
    gender: str = ""
    confirmed: bool = False

    def __len__(self) -> int:
        return sum(map(len, self.spans.values()))

    @cached_property
    def by_sentence(self) -> dict[int, list[Span]]:
        """The mentions by the number of their sentence, in order."""
        found = defaultdict(list)
        for span in sorted(self.mentions()):
            found[span.sentence].append(span)
        return dict(found)

    @cached_property
    def positions(self) -> list[int]:
        """The numbers of the sentences that name the character, in order."""
        return list(self.by_sentence)

    def mentions(self) -> Iterator[Span]:
        """Iterate over the mentions, one name after another."""
        return (span for spans in self.spans.values() for span in spans)

    def holds(self, span: Span) -> bool:
        """Whether a span is one of the character's mentions."""
        return span in self.by_sentence.get(span.sentence, ())

    def add(self, name: Name, spans: Iterable[Span]) -> None:
        """Give the character more mentions of a name."""
        self.spans.setdefault(name, []).extend(spans)
        self._forget()

    def remove(self, name: Name, sentences: range) -> None:
        """Take away the mentions of a name that lie in a range of sentences."""
        if kept := [span for span in self.spans.pop(name, ()) if span.sentence not in sentences]:
            self.spans[name] = kept
        self._forget()

    def _forget(self) -> None:
        for stale in ("by_sentence", "positions"):
            self.__dict__.pop(stale, None)

    def absorb(self, other: "Character") -> None:
        """Take all of another character's mentions, leaving it empty."""
        for name, spans in other.spans.items():
            self.add(name, spans)
        self.gender = self.gender or other.gender
        other.spans = {}

    def titled(self, title: str) -> int:
        """Count the mentions that have a title."""
        return sum(len(spans) for name, spans in self.spans.items() if name.title == title)

    def distance(self, position: int) -> int:
        """Count the sentences from a position to the nearest mention."""
        at = bisect_left(self.positions, position)
        return min(abs(p - position) for p in self.positions[max(at - 1, 0) : at + 1])


def near(one: Character, other: Character, reach: int) -> int:
    """Count the sentences that name one character and have the other within `reach` sentences."""
    return sum(other.distance(position) <= reach for position in one.positions)


def shared_scenes(one: Character, other: Character) -> float:
    """Return the share of the rarer one's sentences that have the commoner in the same scene."""
    rare, common = sorted((one, other), key=len)
    return near(rare, common, SCENE) / len(rare.positions)


def contrast(sentences: Sequence[Tagged], one: Character, other: Character) -> float:
    """Add up the sentences that name both characters, each weighted by how surely they are two."""
    rare, common = sorted((one, other), key=len)
    return sum(
        max(
            _contrast(sentences[position], *sorted((mine, theirs)))
            for mine in spans[:5]
            for theirs in common.by_sentence[position][:5]
        )
        for position, spans in rare.by_sentence.items()
        if position in common.by_sentence
    )


def _contrast(sentence: Tagged, first: Span, second: Span) -> float:
    between = sentence.words[first.stop : second.first]
    conjunctions = sentence.language.grammar.conjunctions
    if between and between[-1] in conjunctions and between[:-1] in ([], [","]):
        return 3
    if len(between) < 2 or not sentence.language.names.naming.isdisjoint(between):
        return 0
    return 0.5 if '"' in between or len(between) > 25 else 1


def two_people(sentences: Sequence[Tagged], one: Character, other: Character) -> bool:
    """Whether two names share sentences about as often as two people's do."""
    weight = contrast(sentences, one, other)
    rare, common = sorted((one, other), key=len)
    return weight >= 3 and weight >= 0.15 * near(rare, common, NEIGHBOURHOOD)


def never_meet(sentences: Sequence[Tagged], one: Character, other: Character) -> bool:
    """Whether two names share sentences as seldom as one person's do. Stricter than the above."""
    rare, common = sorted((one, other), key=len)
    allowed = max(_STRAY_CONTRAST, _STRAY_SHARE * near(rare, common, NEIGHBOURHOOD))
    return contrast(sentences, one, other) <= allowed
