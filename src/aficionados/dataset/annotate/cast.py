"""Which names are one character's.

Names are taken from the most telling to the least: full names, first names, titled surnames,
bare surnames, bare titles. Each joins a character that its words, gender and title allow, if the
book uses the two as it would one person's names: in the same scenes, but seldom in one sentence.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from aficionados.dataset.annotate import words as closed
from aficionados.dataset.annotate.evidence import Usage, gender, pronoun_gender
from aficionados.dataset.annotate.lexicon import lexicon
from aficionados.dataset.annotate.names import Name, Span
from aficionados.dataset.annotate.tagging import Tagged

SCENE = 15  # sentences on either side of a mention
NEIGHBOURS = 3
DOMINANT = 0.75  # share of the evidence that settles a name for the whole book


@dataclass(eq=False)
class Character:
    spans: dict[Name, list[Span]] = field(default_factory=dict)
    gender: str = ""
    confirmed: bool = False  # by a correction, so that no further evidence is needed

    def __len__(self) -> int:
        return sum(map(len, self.spans.values()))

    @cached_property
    def positions(self) -> list[int]:
        return sorted({span.sentence for spans in self.spans.values() for span in spans})

    def add(self, name: Name, spans: Iterable[Span]) -> None:
        self.spans.setdefault(name, []).extend(spans)
        self.__dict__.pop("positions", None)

    def absorb(self, other: "Character") -> None:
        for name, spans in other.spans.items():
            self.add(name, spans)
        self.gender = self.gender or other.gender
        other.spans = {}

    def distance(self, position: int) -> int:
        """Sentences from a position to the nearest mention."""
        at = bisect_left(self.positions, position)
        return min(abs(p - position) for p in self.positions[max(at - 1, 0) : at + 1])


def cluster(sentences: Sequence[Tagged], usages: dict[Name, Usage]) -> list[Character]:
    """Group people's names. A span that no character holds is ambiguous."""
    cast = _Cast(sentences, usages)
    names = sorted(usages, key=lambda name: (cast.turn(name), -len(usages[name].spans), name))
    for name in (n for n in names if cast.turn(n) < 4):
        cast.place(name)
    cast.join_nicknames()
    for name in (n for n in names if cast.turn(n) >= 4):
        cast.place(name)
    return [character for character in cast.characters if character.spans]


def same_first_name(one: str, other: str) -> bool:
    return one == other or lexicon().shortens(one, other) or lexicon().shortens(other, one)


def within(short: Sequence[str], long: Sequence[str]) -> bool:
    """Whether a name is another with words left out."""
    rest = iter(long)
    return all(word in rest for word in short)


def _shared_scenes(one: Character, other: Character) -> float:
    """The share of the rarer one's mentions that have the commoner near."""
    rare, common = sorted((one, other), key=len)
    return sum(common.distance(p) <= SCENE for p in rare.positions) / len(rare.positions)


class _Cast:
    def __init__(self, sentences: Sequence[Tagged], usages: dict[Name, Usage]) -> None:
        self.sentences, self.usages = sentences, usages
        self.characters: list[Character] = []
        self.by_word: dict[str, list[Character]] = defaultdict(list)  # titles too
        self.surnames = self._surnames()

    def _surnames(self) -> set[str]:
        votes: Counter[str] = Counter()
        for name, usage in self.usages.items():
            count = len(usage.spans)
            if len(name.words) > 1:
                votes[name.words[-1]] += 2 * count
                votes[name.words[0]] -= 2 * count
            elif name.words and name.title:
                first_name = name.words[0] in lexicon().first_names
                if name.title in ("sir", "don", "dona") or (first_name and name.title != "mr"):
                    votes[name.words[0]] += count if name.title == "mrs" else -count
                elif name.title not in ("aunt", "uncle", "cousin", "master"):
                    votes[name.words[0]] += count / 4 if first_name else count  # type: ignore
        return {word for word, vote in votes.items() if vote > 0}

    def turn(self, name: Name) -> int:
        if len(name.words) > 1:
            return 1 if self._is_wife(name) else 0
        if not name.words:
            return 7
        if name.words[0] not in self.surnames and not self._is_wife(name):
            return 2 if name.title else 3
        return 6 if not name.title else 5 if name.title in ("mrs", "lady") else 4

    def _is_wife(self, name: Name) -> bool:
        """ "Mrs. John Vere" goes by her husband's name."""
        if name.title != "mrs" or not name.words:
            return False
        first = Name("", name.words[:1])
        if len(name.words) == 1:
            return (
                name.words[0] not in self.surnames and gender(first, self.usages.get(first)) == "m"
            )
        return gender(first, self.usages.get(first)) != "f"

    def _gender(self, name: Name) -> str:
        usage = self.usages[name]
        if self.turn(name) == 6:
            return pronoun_gender(usage.signs) or "m"
        if name.words and not (name.title and closed.TITLES[name.title][1]):
            if name.title and self.turn(name) == 4:
                return pronoun_gender(usage.signs) or "m"
            first = self.usages.get(Name("", name.words[:1]))
            if first and name.words[0] not in self.surnames:
                return pronoun_gender(usage.signs + first.signs) or gender(name)
        return gender(name, usage)

    def place(self, name: Name) -> None:
        new = Character({name: list(self.usages[name].spans)}, self._gender(name))
        keys = name.words or (name.title,)
        nearby = dict.fromkeys(c for key in keys for c in self.by_word[key] if c.spans)
        allowed = [c for c in nearby if self._allows(c, name, new.gender)]
        rivals = [c for c in allowed if self._one_person(c, new, name)]
        if not rivals:
            if name.words or not allowed or self.usages[name].signs["speaks"] > 5:
                self.characters.append(new)
                self._index(new, name)
            return
        for character, spans in self._share_out(new.spans[name], rivals, name).items():
            character.add(name, spans)
            character.gender = character.gender or new.gender
            self._index(character, name)

    def _index(self, character: Character, name: Name) -> None:
        for key in (name.title, *name.words):
            if key and character not in self.by_word[key]:
                self.by_word[key].append(character)

    def _allows(self, character: Character, name: Name, its_gender: str) -> bool:
        """Whether words, gender and title leave it possible that this is the character's name."""
        if {character.gender, its_gender} == {"m", "f"} and not self._gender_is_guess(name):
            return False
        if not name.words:
            return any(other.title == name.title for other in character.spans)
        wife = self._is_wife(name)
        if not any(self._matches(name, wife, other) for other in character.spans):
            return False
        if name.title in closed.STATIONS and name.words[-1] in self.surnames:
            return not self._other_station(character, name)
        return True

    def _gender_is_guess(self, name: Name) -> bool:
        """Lists of first names err, so they do not keep "Evelyn" from "Mr. Evelyn Vere"."""
        return self.turn(name) == 3 and not pronoun_gender(self.usages[name].signs)

    def _matches(self, name: Name, wife: bool, other: Name) -> bool:
        words, theirs = name.words, other.words
        if len(words) == 1:
            if words[0] in self.surnames:
                return words[0] in theirs[-1:]
            return words[0] in theirs and wife == self._is_wife(other)
        if len(theirs) < 2 or wife != self._is_wife(other):
            return False
        return (
            within(words, theirs)
            or within(theirs, words)
            or (words[-1] == theirs[-1] and same_first_name(words[0], theirs[0]))
        )

    def _other_station(self, character: Character, name: Name) -> bool:
        stations: Counter[str] = Counter()
        for other, spans in character.spans.items():
            if other.title in closed.STATIONS and other.words[-1:] != ():
                if other.words[-1] == name.words[-1] or other.words[-1] not in self.surnames:
                    stations[other.title] += len(spans)
        if name.title in ("mr", "master"):  # a boy is called both
            stations["mr"] = stations["master"] = stations["mr"] + stations["master"]
        return bool(stations) and stations[name.title] * 4 < max(stations.values())

    def _one_person(self, character: Character, new: Character, name: Name) -> bool:
        if any(other.words == name.words for other in character.spans) and self.turn(name) < 4:
            return len(name.words) > 1 or not self._together(character, new)
        if self._together(character, new):
            return False
        if self.turn(name) in (4, 5, 7) and min(len(character), len(new)) > 3:
            return _shared_scenes(character, new) >= 0.3
        return True

    def _together(self, one: Character, other: Character) -> bool:
        """Whether two names share sentences about as often as two people's do."""
        rare, common = sorted((one, other), key=len)
        distances = [common.distance(position) for position in rare.positions]
        shared = {p for p, d in zip(rare.positions, distances, strict=True) if d == 0}
        if not shared:
            return False
        theirs = defaultdict(list)
        for span in (s for spans in common.spans.values() for s in spans if s.sentence in shared):
            theirs[span.sentence].append(span)
        weight = sum(
            max(self._contrast(*sorted((span, their))) for their in theirs[span.sentence])
            for spans in rare.spans.values()
            for span in spans
            if span.sentence in shared
        )
        return weight >= 2 and weight >= 0.1 * sum(d <= NEIGHBOURS for d in distances)

    def _contrast(self, first: Span, second: Span) -> float:
        """How strongly two spans of one sentence suggest two people."""
        between = self.sentences[first.sentence].words[first.stop : second.first]
        if between in (["and"], [",", "and"]):
            return 2
        if len(between) < 2 or not {"called", "name", "named", "call"}.isdisjoint(between):
            return 0
        return 0.5 if '"' in between or len(between) > 25 else 1

    def _share_out(
        self, spans: list[Span], rivals: list[Character], name: Name
    ) -> dict[Character, list[Span]]:
        """Give a name to one of several characters, or each span to the one in its scene."""
        if len(rivals) == 1:
            return {rivals[0]: spans}
        if len(name.words) > 1:
            return {max(rivals, key=len): spans}
        votes: dict[Character, float] = dict.fromkeys(rivals, 0.0)
        local = defaultdict(list)
        for span in spans:
            pull = {c: (len(c) ** 0.5) / (5 + c.distance(span.sentence)) for c in rivals}
            best = max(pull, key=pull.__getitem__)
            votes[best] += 1
            clear = pull[best] >= DOMINANT * sum(pull.values())
            if clear and best.distance(span.sentence) <= 4 * SCENE:
                local[best].append(span)
        leader = max(votes, key=votes.__getitem__)
        if votes[leader] < DOMINANT * len(spans) or not name.words:
            return local
        return {leader: spans}

    def join_nicknames(self) -> None:
        """Join "Lizzy" to an Elizabeth, unless they have different surnames or meet."""
        holders = defaultdict(list)
        for character in self.characters:
            for first in {n.words[0] for n in character.spans if not self._is_wife(n)}:
                holders[first].append(character)
        by_start = defaultdict(list)
        for first in holders:
            by_start[first[:3]].append(first)
        for short in sorted(holders):
            options = {*lexicon().full_names.get(short, ()), *by_start[short[:3]]}
            fulls = [full for full in sorted(options) if lexicon().shortens(short, full)]
            for character in holders[short]:
                others = (c for full in fulls for c in holders.get(full, ()) if c is not character)
                fits = [
                    c for c in others if c.spans and character.spans and self._fits(c, character)
                ]
                if fits:
                    best = max(fits, key=lambda c: _shared_scenes(c, character) * len(c) ** 0.5)
                    for name in character.spans:
                        self._index(best, name)
                    best.absorb(character)

    def _fits(self, one: Character, other: Character) -> bool:
        mine, theirs = ({w for n in c.spans for w in n.words[1:]} for c in (one, other))
        return (
            {one.gender, other.gender} != {"m", "f"}
            and not (mine and theirs and mine.isdisjoint(theirs))
            and _shared_scenes(one, other) >= 0.4
            and not self._together(one, other)
        )
