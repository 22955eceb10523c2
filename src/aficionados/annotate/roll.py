"""What is known of each person's name before any two are joined: its shape, gender and use."""

from collections import Counter
from collections.abc import Sequence
from enum import IntEnum, auto

from aficionados.annotate import words as closed
from aficionados.annotate.character import Character
from aficionados.annotate.dialogue import Dialogue
from aficionados.annotate.evidence import Usages, gender, pronoun_gender
from aficionados.annotate.lexicon import lexicon
from aficionados.annotate.names import Name, bare
from aficionados.annotate.people import singulars
from aficionados.annotate.tagging import Tagged

FULL_NAME_WEIGHT = 10  # a word's place in a full name counts as this many titles before it
STRAY_ONE_IN = 30  # a first name that ends a full name more seldom than this is no surname
FEMININE_PRONOUNS = 6  # needed to take a bare surname for a woman's, as few women go by one


class Shape(IntEnum):
    """In the order in which names are placed."""

    FULL = auto()  # Anne Vere
    WIFE = auto()  # Mrs. John Vere
    TITLED_FIRST = auto()  # Aunt Anne
    FIRST = auto()  # Anne
    TITLED_SURNAME = auto()  # Miss Vere
    ELDER = auto()  # Mrs. Vere, Uncle Vere
    SURNAME = auto()  # Vere
    TITLE = auto()  # the Colonel


CHRISTENED = (Shape.FULL, Shape.TITLED_FIRST, Shape.FIRST)  # with the bearer's own first name


class Roll:
    """The names of a book's people."""

    def __init__(self, sentences: Sequence[Tagged], usages: Usages, persons: set[Name]) -> None:
        self.sentences = sentences
        self.usages = {name: usages[name] for name in sorted(persons)}
        # How often each word is a whole name.
        self.alone = Counter({w: len(usages[name].spans) for w, name in bare(persons).items()})
        self.surnames = _surnames(self.usages, self.alone)
        # Surnames that are written as in "the Miss Veres".
        plurals = (w for n in usages if n.title == "miss" and n not in persons for w in n.words)
        self.sisters = {surname for plural in plurals for surname in singulars(plural)}
        self.shapes = {name: self._shape(name) for name in persons}
        self.genders = {name: self._gender(name) for name in persons}
        self.dialogue = Dialogue(sentences, usages, self.genders)

    def character(self, name: Name) -> Character:
        """Somebody who has every span of this name, and no other."""
        return Character({name: list(self.usages[name].spans)}, self.genders[name])

    def count(self, character: Character, *shapes: Shape) -> int:
        """How many of a character's mentions have one of these shapes."""
        return sum(len(spans) for n, spans in character.spans.items() if self.shapes[n] in shapes)

    def signs(self, character: Character, *signs: str) -> int:
        """How often a character's names show one of these signs."""
        return sum(self.usages[name].signs[sign] for name in character.spans for sign in signs)

    def first_names(self, character: Character) -> set[str]:
        return {name.words[0] for name in character.spans if self.shapes[name] in CHRISTENED}

    def family_names(self, character: Character) -> set[str]:
        return {name.words[-1] for name in character.spans if name.words} & self.surnames

    def _shape(self, name: Name) -> Shape:
        if not name.words:
            return Shape.TITLE
        if len(name.words) == 1 and name.words[0] in self.surnames:
            if name.title in closed.ELDERS:
                return Shape.ELDER
            return Shape.TITLED_SURNAME if name.title else Shape.SURNAME
        first = Name("", name.words[:1])
        if name.title == "mrs" and gender(first, self.usages.get(first)) == "m":
            return Shape.WIFE
        if len(name.words) > 1:
            return Shape.FULL
        return Shape.TITLED_FIRST if name.title else Shape.FIRST

    def _gender(self, name: Name) -> str:
        usage, shape = self.usages[name], self.shapes[name]
        by_pronouns = pronoun_gender(usage.signs)
        if name.title and closed.TITLES[name.title][1]:
            return gender(name)
        if shape in (Shape.SURNAME, Shape.TITLED_SURNAME):
            return "f" if usage.signs["f"] >= FEMININE_PRONOUNS and by_pronouns == "f" else "m"
        if shape == Shape.FULL and (first := self.usages.get(Name("", name.words[:1]))):
            return pronoun_gender(usage.signs + first.signs) or gender(name)
        return gender(name, usage)


def _surnames(usages: Usages, alone: Counter[str]) -> set[str]:
    """The words that end full names or, failing that, follow titles such as "Mr."."""
    places: Counter[str] = Counter()
    titles: Counter[str] = Counter()
    for name, usage in usages.items():
        count = len(usage.spans)
        if len(name.words) > 1:
            places[name.words[-1]] += count
            places[name.words[0]] -= count
        elif name.words and name.title:
            word = name.words[0]
            if name.title in ("sir", "don", "dona"):
                places[word] -= count
            elif word not in lexicon().first_names:
                titles[word] += 0 if name.title in ("aunt", "uncle", "cousin", "master") else count
            else:
                titles[word] += -count if name.title in closed.FAMILIAR else count

    def is_surname(word: str) -> bool:
        if word not in lexicon().first_names:
            return FULL_NAME_WEIGHT * places[word] + titles[word] > 0
        # One stray "Saint Anne" does not make a surname of a heroine.
        stray = titles[word] <= 0 and STRAY_ONE_IN * places[word] < alone[word]
        return (places[word] or titles[word]) > 0 and not stray

    return set(filter(is_surname, {*places, *titles}))
