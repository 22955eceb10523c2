"""What is known of each person's name before any two are joined: its shape, gender and use."""

from collections import Counter
from collections.abc import Sequence
from enum import IntEnum, auto
from itertools import filterfalse

from aficionados.annotate.character import Character
from aficionados.annotate.dialogue import Dialogue
from aficionados.annotate.evidence import Usages, gender, pronoun_gender
from aficionados.annotate.lexicon import Lexicon
from aficionados.annotate.names import Name, bare
from aficionados.annotate.people import singulars
from aficionados.annotate.tokens import Tagged

FULL_NAME_WEIGHT = 10  # a word's place in a full name counts as this many titles before it
STRAY_ONE_IN = 30  # a first name that ends a full name more seldom than this is no surname
FEMININE_PRONOUNS = 6  # needed to take a bare surname for a woman's, as few women go by one


class Shape(IntEnum):
    """The kinds of name, from the most telling to the least, which is the order of placing them."""

    FULL = auto()  # Anne Vere
    WIFE = auto()  # Mrs. John Vere
    TITLED_FIRST = auto()  # Aunt Anne
    FIRST = auto()  # Anne
    TITLED_SURNAME = auto()  # Miss Vere
    ELDER = auto()  # Mrs. Vere, Uncle Vere
    SURNAME = auto()  # Vere
    TITLE = auto()  # the Colonel


CHRISTENED = (Shape.FULL, Shape.TITLED_FIRST, Shape.FIRST)  # with the bearer's own first name


class NameIndex:
    """The names of a book's people, with the shape, gender and use of each.

    Args:
        sentences: The book.
        paragraph_starts: The numbers of the sentences that open a paragraph.
        usages: Every name in the book.
        persons: The names that are people's.
        known: The lexicon of the book's language.
    """

    def __init__(
        self,
        sentences: Sequence[Tagged],
        paragraph_starts: Sequence[int],
        usages: Usages,
        persons: set[Name],
        known: Lexicon,
    ) -> None:
        self.sentences, self.known, self.titles = sentences, known, known.language.titles
        self.usages = {name: usages[name] for name in sorted(persons)}
        # How often each word is a whole name.
        self.alone = Counter({w: len(usages[name].spans) for w, name in bare(persons).items()})
        self.surnames = _surnames(self.usages, self.alone, known)
        # Surnames that are written as in "the Miss Veres".
        plurals = (w for n in usages if n.title == "miss" and n not in persons for w in n.words)
        self.sisters = {surname for plural in plurals for surname in singulars(plural)}
        self.shapes = {name: self._shape(name) for name in persons}
        self.genders = {name: self._gender(name) for name in persons}
        self.dialogue = Dialogue(sentences, paragraph_starts, usages, self.genders)

    def character(self, name: Name) -> Character:
        """Make a character who has every span of one name, and no other."""
        return Character({name: list(self.usages[name].spans)}, self.genders[name])

    def count(self, character: Character, *shapes: Shape) -> int:
        """Count a character's mentions that have one of these shapes."""
        return sum(len(spans) for n, spans in character.spans.items() if self.shapes[n] in shapes)

    def signs(self, character: Character, *signs: str) -> int:
        """Count how often a character's names show one of these signs."""
        return sum(self.usages[name].signs[sign] for name in character.spans for sign in signs)

    def first_names(self, character: Character) -> set[str]:
        """Return the first names by which a character goes."""
        return {name.words[0] for name in character.spans if self.shapes[name] in CHRISTENED}

    def family_names(self, character: Character) -> set[str]:
        """Return the surnames by which a character goes."""
        last_words = {name.words[-1] for name in character.spans if name.words} & self.surnames
        return set(filterfalse(self.known.language.names.patronymic_gender, last_words))

    def _shape(self, name: Name) -> Shape:
        if not name.words:
            return Shape.TITLE
        if len(name.words) == 1 and name.words[0] in self.surnames:
            if name.title in self.titles.elders:
                return Shape.ELDER
            return Shape.TITLED_SURNAME if name.title else Shape.SURNAME
        if name.title == "mrs" and self._is_a_husbands(name.words):
            return Shape.WIFE
        if len(name.words) > 1:
            return Shape.FULL
        return Shape.TITLED_FIRST if name.title else Shape.FIRST

    def _is_a_husbands(self, words: tuple[str, ...]) -> bool:
        """Whether the name after "Mrs." is a man's. He may have a surname for his first name."""
        first = Name("", words[:1])
        if its_gender := gender(first, self.known, self.usages.get(first)):
            return its_gender == "m"
        return len(words) > 1 and (words[0] in self.surnames or Name("mr", words) in self.usages)

    def _gender(self, name: Name) -> str:
        usage, shape = self.usages[name], self.shapes[name]
        by_pronouns = pronoun_gender(usage.signs)
        if titled := self.titles.gender(name.title):
            return titled
        if shape in (Shape.SURNAME, Shape.TITLED_SURNAME):
            return "f" if usage.signs["f"] >= FEMININE_PRONOUNS and by_pronouns == "f" else "m"
        if shape == Shape.FULL and (first := self.usages.get(Name("", name.words[:1]))):
            return pronoun_gender(usage.signs + first.signs) or gender(name, self.known)
        return gender(name, self.known, usage)


def _surnames(usages: Usages, alone: Counter[str], known: Lexicon) -> set[str]:
    """The words that end full names or, failing that, follow titles such as "Mr."."""
    places: Counter[str] = Counter()
    titles: Counter[str] = Counter()
    customs, several = known.language.titles, known.language.names.several_surnames
    for name, usage in usages.items():
        count = len(usage.spans)
        if len(name.words) > 1:
            # In Spanish, "José María Vera Ruiz" has two first names and two surnames.
            for word in name.words[1:] if several else name.words[-1:]:
                places[word] += 0 if several and word in known.first_names else count
            places[name.words[0]] -= count
        elif name.words and name.title:
            word = name.words[0]
            if name.title in customs.before_first_names:
                places[word] -= count
            elif word not in known.first_names:
                titles[word] += 0 if name.title in customs.before_either else count
            else:
                titles[word] += -count if name.title in customs.familiar else count

    def is_surname(word: str) -> bool:
        if word not in known.first_names:
            return FULL_NAME_WEIGHT * places[word] + titles[word] > 0
        # One stray "Saint Anne" does not make a surname of a heroine.
        stray = titles[word] <= 0 and STRAY_ONE_IN * places[word] < alone[word]
        return (places[word] or titles[word]) > 0 and not stray

    return set(filter(is_surname, {*places, *titles}))
