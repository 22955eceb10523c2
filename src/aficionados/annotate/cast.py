"""Group the names that are one character's.

Names are taken from the most telling to the least: full names, first names, titled surnames,
bare surnames, bare titles. Each joins a character that its words, gender and title allow, if the
book uses the two as it would one person's names: in the same scenes, but seldom in one sentence.
"""

from collections import defaultdict
from collections.abc import Sequence

from aficionados.annotate.character import SCENE, Character, near, shared_scenes, two_people
from aficionados.annotate.evidence import pronoun_gender
from aficionados.annotate.links import join_answerers, join_halves, join_nicknames
from aficionados.annotate.marriages import join_wives
from aficionados.annotate.name_index import NameIndex, Shape
from aficionados.annotate.names import Name
from aficionados.annotate.narrator import join_narrator, narrator_first
from aficionados.annotate.relatives import calls_by, is_forebear, is_relative, other_station
from aficionados.annotate.sharing import share_out
from aficionados.annotate.thresholds import (
    CLEARLY_MORE,
    DOMINANT,
    HABITUAL,
    SAME_SCENES,
    SCENES_TELL_ABOVE,
    SOME_SCENES,
)

WOMANS_SURNAME_ABOVE = 15  # mentions of a bare surname that no man has, if it may be a woman's


def cluster(index: NameIndex) -> list[Character]:
    """Group people's names into characters. A span that no character holds is ambiguous."""
    cast = _Cast(index)
    names = sorted(index.usages, key=lambda n: (index.shapes[n], -len(index.usages[n].spans), n))
    cast.place_all([name for name in names if index.shapes[name] <= Shape.FIRST])
    join_nicknames(index, cast.first_names())
    cast.place_all([name for name in names if index.shapes[name] > Shape.FIRST])
    join_nicknames(index, cast.first_names())  # surnames have brought more scenes in common
    for join in (join_halves, join_narrator, join_answerers, join_wives):
        join(index, [character for character in cast.characters if character.spans])
    return [character for character in cast.characters if character.spans]


def within(short: Sequence[str], long: Sequence[str]) -> bool:
    """Whether a name is another with words left out."""
    rest = iter(long)
    return all(word in rest for word in short)


class _Cast:
    def __init__(self, index: NameIndex) -> None:
        self.index, self.sentences, self.usages = index, index.sentences, index.usages
        self.shapes, self.surnames = index.shapes, index.surnames
        self.characters: list[Character] = []
        self.by_word: dict[str, dict[Character, None]] = defaultdict(dict)  # titles too

    def first_names(self) -> dict[str, list[Character]]:
        """Who goes by each first name. Knights are left out, as nobody shortens theirs."""
        holders: dict[str, list[Character]] = defaultdict(list)
        for character in self.characters:
            if not any(n.title == "sir" or self.shapes[n] == Shape.WIFE for n in character.spans):
                named = (n for n in character.spans if self.shapes[n] <= Shape.FIRST)
                for first in dict.fromkeys(name.words[0] for name in named):
                    holders[first].append(character)
        return dict(holders)

    def place_all(self, names: list[Name]) -> None:
        for character in self.characters:
            self._index(character)
        for name in names:
            self._place(name)

    def _index(self, character: Character) -> None:
        for name in character.spans:
            for key in (name.title, *name.words):
                self.by_word[key][character] = None

    def _place(self, name: Name) -> None:
        new = self.index.character(name)
        keys = name.words or (name.title,)
        nearby = dict.fromkeys(c for key in keys for c in self.by_word[key] if c.spans)
        allowed = [c for c in nearby if self._allows(c, name, new.gender)]
        common_surname = self.shapes[name] == Shape.SURNAME and len(new) > WOMANS_SURNAME_ABOVE
        if not allowed and common_surname and pronoun_gender(self.usages[name].signs) != "m":
            new.gender = ""  # no man has it, so it may be a woman's after all
            allowed = [c for c in nearby if self._allows(c, name, "")]
        rivals = [c for c in allowed if self._one_person(c, new, name)]
        if not rivals:
            if name.words or sum(c.titled(name.title) for c in allowed) < len(new):
                self.characters.append(new)
                self._index(new)
            return
        if self.shapes[name] in (Shape.TITLED_SURNAME, Shape.SURNAME):
            rivals = narrator_first(self.index, new, rivals)
        rivals = self._join_rivals(new, rivals, name)
        for character, spans in share_out(name, new.spans[name], rivals).items():
            character.add(name, spans)
            character.gender = character.gender or new.gender
            self._index(character)

    def _allows(self, character: Character, name: Name, its_gender: str) -> bool:
        """Whether words, gender and title leave it possible that this is the character's name."""
        # Lists of first names err, so they do not keep "Evelyn" from "Mr. Evelyn Vere".
        guess = self.shapes[name] == Shape.FIRST and not pronoun_gender(self.usages[name].signs)
        own = self.index.known.language.names  # a language's own lists are short and sure
        guess = guess and name.words[0] not in own.male and name.words[0] not in own.female
        if {character.gender, its_gender} == {"m", "f"} and not guess:
            return False
        if not name.words:
            return any(other.title == name.title for other in character.spans)
        if not any(self._matches(name, other) for other in character.spans):
            return False
        if name.title == "sir" and len(name.words) == 1:
            titles = {other.title for other in character.spans}
            return "sir" in titles or "mr" not in titles
        if name.title in self.index.titles.stations and name.words[-1] in self.surnames:
            return not other_station(self.index, character, name)
        return True

    def _matches(self, name: Name, other: Name) -> bool:
        words, theirs = name.words, other.words
        if len(words) == 1 and words[0] in self.surnames:
            several = self.index.known.language.names.several_surnames
            return words[0] in (theirs if several else theirs[-1:])
        if (self.shapes[name] == Shape.WIFE) != (self.shapes[other] == Shape.WIFE):
            return False
        if len(words) == 1:
            return words[0] in theirs
        if len(theirs) < 2:
            return False
        shortens = self.index.known.shortens
        familiar = shortens(words[0], theirs[0]) or shortens(theirs[0], words[0])
        shortened = words[-1] == theirs[-1] and familiar and "sir" not in (name.title, other.title)
        reordered = sorted(words) == sorted(theirs)  # a family name may come first or last
        return within(words, theirs) or within(theirs, words) or shortened or reordered

    def _one_person(self, character: Character, new: Character, name: Name) -> bool:
        shape = self.shapes[name]
        same_words = any(other.words == name.words for other in character.spans)
        if same_words and (shape == Shape.FULL or not name.title):
            return True
        if two_people(self.sentences, character, new) or calls_by(self.index, character, new):
            return False
        if shape == Shape.FULL and is_forebear(self.index, character, new, name):
            return False
        if Shape.FIRST < shape < Shape.TITLE and is_relative(self.index, character, new, name):
            return False
        seldom_titled = shape == Shape.TITLE and character.titled(name.title) < HABITUAL
        if seldom_titled and near(new, character, SCENE) < DOMINANT * len(new.positions):
            return False
        doubtful = shape in (Shape.ELDER, Shape.TITLE) or name.title == "miss"
        if (
            doubtful
            and shape >= Shape.TITLED_SURNAME
            and min(len(character), len(new)) > SCENES_TELL_ABOVE
        ):
            answers = self.index.dialogue.answers(new, character)
            return shared_scenes(character, new) >= SOME_SCENES or answers >= HABITUAL
        return True

    def _join_rivals(self, new: Character, rivals: list[Character], name: Name) -> list[Character]:
        """Merge claimants to a name that are one person, as "Anne Vere" and "Anne Oakes" can be."""
        leader, *others = sorted(rivals, key=len, reverse=True)
        if name.title or len(name.words) != 1 or len(new) < CLEARLY_MORE * len(leader):
            return rivals

        def beside(character: Character, side: int) -> set[str]:
            return {n.words[side] for n in character.spans if n.words} - set(name.words)

        def is_a_daughters(word: str) -> bool:
            return self.index.known.language.names.patronymic_gender(word) == "f"

        for other in others:
            before, after = (bool(beside(leader, at) and beside(other, at)) for at in (0, -1))
            fathers = [c for c in (leader, other) if any(map(is_a_daughters, beside(c, -1)))]
            married = leader.gender == "f" and len(fathers) < 2
            if (
                not before
                and (not after or married)
                and min(shared_scenes(new, c) for c in (leader, other)) >= SAME_SCENES
                and not two_people(self.sentences, leader, other)
            ):
                leader.absorb(other)
        return [character for character in rivals if character.spans]
