"""Which names are one character's.

Names are taken from the most telling to the least: full names, first names, titled surnames,
bare surnames, bare titles. Each joins a character that its words, gender and title allow, if the
book uses the two as it would one person's names: in the same scenes, but seldom in one sentence.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from enum import IntEnum, auto
from math import sqrt

from aficionados.dataset.annotate import words as closed
from aficionados.dataset.annotate.character import (
    NEIGHBOURHOOD,
    SCENE,
    Character,
    near,
    shared_scenes,
    two_people,
)
from aficionados.dataset.annotate.evidence import Usages, gender, pronoun_gender
from aficionados.dataset.annotate.lexicon import lexicon
from aficionados.dataset.annotate.links import join_halves, join_nicknames
from aficionados.dataset.annotate.names import Name, Span, bare
from aficionados.dataset.annotate.people import singulars
from aficionados.dataset.annotate.tagging import Tagged

DOMINANT = 0.7  # share of the evidence that settles whose a name is
DOMINANT_FOR_TITLE = 0.9  # more is asked of "the Colonel", who can be anyone of that rank
SAME_SCENES = 0.4  # share of scenes that two names of one person have in common
SOME_SCENES = 0.25  # the least such share, where the words already agree
FEW, SEVERAL, COMMON, MANY = 5, 10, 15, 20  # mentions, as degrees of being well known
REPEATED, HABITUAL = 2, 3  # times that a wording occurs, so that it is no slip
CLEARLY_MORE, FAR_MORE = 2, 4  # ratios between two counts of mentions
FULL_NAME_WEIGHT = 10  # a word's place in a full name counts as this many titles before it
STRAY_ONE_IN = 30  # a first name that ends a full name more seldom than this is no surname
JEST_ONE_IN = 10  # a "Sir", "Lord" or "Lady" that is rarer than this is said in jest
USUAL_TITLE_ONE_IN = 50  # a title that is rarer than this rules out no other
FEMININE_PRONOUNS = 6  # needed to take a bare surname for a woman's, as few women go by one
DAUGHTER_RATIO = 1.5  # a woman with this many "Anne" to each "Mrs. Vere" is her daughter
YOUNGER_SHARE = 0.15  # this many "Mr. John" to each "Mr. Vere" mark a younger brother
CLOSE, REACH, FAR = 5, 4 * SCENE, 10 * SCENE  # sentences from a shared name to a claimant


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


def cluster(sentences: Sequence[Tagged], usages: Usages, persons: set[Name]) -> list[Character]:
    """Group people's names. A span that no character holds is ambiguous."""
    families = (name for name in usages if name.title == "miss" and name not in persons)
    sisters = {word for name in families for plural in name.words for word in singulars(plural)}
    cast = _Cast(sentences, {name: usages[name] for name in persons}, sisters)
    names = sorted(persons, key=lambda name: (cast.shapes[name], -len(usages[name].spans), name))
    cast.place_all([name for name in names if cast.shapes[name] <= Shape.FIRST])
    join_nicknames(sentences, cast.first_names())
    cast.place_all([name for name in names if cast.shapes[name] > Shape.FIRST])
    join_nicknames(sentences, cast.first_names())  # surnames have brought more scenes in common
    join_halves(sentences, [c for c in cast.characters if c.spans], cast.surnames)
    return [character for character in cast.characters if character.spans]


def within(short: Sequence[str], long: Sequence[str]) -> bool:
    """Whether a name is another with words left out."""
    rest = iter(long)
    return all(word in rest for word in short)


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


class _Cast:
    def __init__(self, sentences: Sequence[Tagged], usages: Usages, sisters: set[str]) -> None:
        self.sentences, self.usages = sentences, usages
        self.sisters = sisters  # surnames written as in "the Miss Veres"
        self.characters: list[Character] = []
        self.by_word: dict[str, dict[Character, None]] = defaultdict(dict)  # titles too
        self.alone = Counter({word: len(usages[name].spans) for word, name in bare(usages).items()})
        self.surnames = _surnames(usages, self.alone)
        self.shapes = {name: self._shape(name) for name in usages}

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

    def first_names(self) -> dict[str, list[Character]]:
        """Who goes by each first name. Knights are left out, as nobody shortens theirs."""
        holders: dict[str, list[Character]] = defaultdict(list)
        for character in self.characters:
            if not any(n.title == "sir" or self.shapes[n] == Shape.WIFE for n in character.spans):
                named = (n for n in character.spans if self.shapes[n] <= Shape.FIRST)
                for first in dict.fromkeys(name.words[0] for name in named):
                    holders[first].append(character)
        return dict(holders)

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
        new = Character({name: list(self.usages[name].spans)}, self._gender(name))
        keys = name.words or (name.title,)
        nearby = dict.fromkeys(c for key in keys for c in self.by_word[key] if c.spans)
        allowed = [c for c in nearby if self._allows(c, name, new.gender)]
        common_surname = self.shapes[name] == Shape.SURNAME and len(new) > COMMON
        if not allowed and common_surname and pronoun_gender(self.usages[name].signs) != "m":
            new.gender = ""  # no man has it, so it may be a woman's after all
            allowed = [c for c in nearby if self._allows(c, name, "")]
        rivals = [c for c in allowed if self._one_person(c, new, name)]
        if not rivals:
            if name.words or sum(c.titled(name.title) for c in allowed) < len(new):
                self.characters.append(new)
                self._index(new)
            return
        rivals = self._join_rivals(new, rivals, name)
        for character, spans in _share_out(name, new.spans[name], rivals).items():
            character.add(name, spans)
            character.gender = character.gender or new.gender
            self._index(character)

    def _allows(self, character: Character, name: Name, its_gender: str) -> bool:
        """Whether words, gender and title leave it possible that this is the character's name."""
        # Lists of first names err, so they do not keep "Evelyn" from "Mr. Evelyn Vere".
        guess = self.shapes[name] == Shape.FIRST and not pronoun_gender(self.usages[name].signs)
        if {character.gender, its_gender} == {"m", "f"} and not guess:
            return False
        if not name.words:
            return any(other.title == name.title for other in character.spans)
        if not any(self._matches(name, other) for other in character.spans):
            return False
        if name.title == "sir" and len(name.words) == 1:
            titles = {other.title for other in character.spans}
            return "sir" in titles or "mr" not in titles
        if name.title in closed.STATIONS and name.words[-1] in self.surnames:
            return not self._other_station(character, name)
        return True

    def _matches(self, name: Name, other: Name) -> bool:
        words, theirs = name.words, other.words
        if len(words) == 1 and words[0] in self.surnames:
            return words[0] in theirs[-1:]
        if (self.shapes[name] == Shape.WIFE) != (self.shapes[other] == Shape.WIFE):
            return False
        if len(words) == 1:
            return words[0] in theirs
        if len(theirs) < 2:
            return False
        shortens = lexicon().shortens
        familiar = shortens(words[0], theirs[0]) or shortens(theirs[0], words[0])
        shortened = words[-1] == theirs[-1] and familiar and "sir" not in (name.title, other.title)
        return within(words, theirs) or within(theirs, words) or shortened

    def _other_station(self, character: Character, name: Name) -> bool:
        stations: Counter[str] = Counter()
        for other, spans in character.spans.items():
            surname = other.words[-1] if other.words and other.words[-1] in self.surnames else None
            if other.title in closed.STATIONS and surname in (None, name.words[-1]):
                stations[other.title] += len(spans)
        if name.title in ("mr", "master"):  # a boy is called both
            stations["mr"] = stations["master"] = stations["mr"] + stations["master"]
        for title in ("sir", "lord", "lady"):
            stations[title] *= JEST_ONE_IN * stations[title] > len(character)
        most = max(stations.values())
        return stations[name.title] * FAR_MORE < most and USUAL_TITLE_ONE_IN * most > len(character)

    def _one_person(self, character: Character, new: Character, name: Name) -> bool:
        shape = self.shapes[name]
        same_words = any(other.words == name.words for other in character.spans)
        if same_words and (shape == Shape.FULL or not name.title):
            return True
        if two_people(self.sentences, character, new):
            return False
        if shape in (Shape.TITLED_SURNAME, Shape.ELDER) and not self._same_age(character, name):
            return False
        if shape == Shape.ELDER and not any(n.title == name.title for n in character.spans):
            first = sum(len(s) for n, s in character.spans.items() if self.shapes[n] == Shape.FIRST)
            if first > DAUGHTER_RATIO * len(new):
                return False
        if shape >= Shape.TITLED_SURNAME and self._told_apart(character, new, name):
            return False
        seldom_titled = shape == Shape.TITLE and character.titled(name.title) < HABITUAL
        if seldom_titled and near(new, character, SCENE) < DOMINANT * len(new.positions):
            return False
        doubtful = shape in (Shape.ELDER, Shape.TITLE) or name.title == "miss"
        if doubtful and shape >= Shape.TITLED_SURNAME and min(len(character), len(new)) > FEW:
            return shared_scenes(character, new) >= SOME_SCENES
        return True

    def _told_apart(self, character: Character, new: Character, name: Name) -> bool:
        """A first name after the title marks a younger sister or brother: "Miss Anne (Vere)"."""
        if not name.words or name.title not in ("mr", "mrs", "miss"):
            return False
        younger = sum(
            len(spans) * len(other.words)  # with the surname too, it is more pointed
            for other, spans in character.spans.items()
            if other.title == name.title
            and other.words not in ((), name.words)
            and (name.title == "mrs" or self.alone[other.words[0]] >= SEVERAL)
        )
        if name.title == "miss":
            return younger >= REPEATED and name.words[0] in self.sisters
        if younger < max(MANY, YOUNGER_SHARE * len(new)):
            return False
        apart = near(new, character, SCENE) < SAME_SCENES * len(new.positions)
        return apart and len(new) > CLEARLY_MORE * len(character)

    def _same_age(self, character: Character, name: Name) -> bool:
        """Where there is an "old Mr. Vere", a much-named George Vere is his son."""
        old = self.usages[name].signs["old"] >= REPEATED
        firsts = [self.usages[n] for n in character.spans if self.shapes[n] == Shape.FIRST]
        return not (old and any(len(u.spans) > MANY and not u.signs["old"] for u in firsts))

    def _join_rivals(self, new: Character, rivals: list[Character], name: Name) -> list[Character]:
        """Merge claimants to a name that are one person, as "Anne Vere" and "Anne Oakes" can be."""
        leader, *others = sorted(rivals, key=len, reverse=True)
        if name.title or len(name.words) != 1 or len(new) < CLEARLY_MORE * len(leader):
            return rivals

        def beside(character: Character, side: int) -> set[str]:
            return {n.words[side] for n in character.spans if n.words} - set(name.words)

        for other in others:
            before, after = (bool(beside(leader, at) and beside(other, at)) for at in (0, -1))
            fathers = [c for c in (leader, other) if any(w.endswith("vna") for w in beside(c, -1))]
            married = leader.gender == "f" and len(fathers) < 2
            if (
                not before
                and (not after or married)
                and min(shared_scenes(new, c) for c in (leader, other)) >= SAME_SCENES
                and not two_people(self.sentences, leader, other)
            ):
                leader.absorb(other)
        return [character for character in rivals if character.spans]


def _share_out(
    name: Name, spans: list[Span], rivals: list[Character]
) -> dict[Character, list[Span]]:
    """Give a name to one of several characters, or each span to the one in its scene."""
    largest = max(rivals, key=len)
    if len(rivals) == 1 or len(name.words) > 1:
        return {largest: spans}
    weights = {character: sqrt(len(character)) for character in rivals}
    votes: Counter[Character] = Counter()
    local = defaultdict(list)
    reach = REACH if name.words else NEIGHBOURHOOD
    for span in spans:
        # Far from every rival, the best known one is the likeliest.
        pull = {c: w / (CLOSE + min(c.distance(span.sentence), FAR)) for c, w in weights.items()}
        best = max(pull, key=pull.__getitem__)
        votes[best] += 1
        if pull[best] >= DOMINANT * sum(pull.values()) and best.distance(span.sentence) <= reach:
            local[best].append(span)
    leader, won = votes.most_common(1)[0]
    settled = won >= (DOMINANT if name.words else DOMINANT_FOR_TITLE) * len(spans)
    barely_named = len(spans) > FAR_MORE * sum(map(len, rivals))
    return {leader: spans} if settled or barely_named else local
