"""Which characters of a novel can stand in a line-up, and which of their sentences are fair."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from aficionados.core.context import MASK, Context
from aficionados.core.language import Language, any_of, fold, language_or_english
from aficionados.core.records import Entity, Work
from aficionados.core.selection import mask
from aficionados.dataset.lineup.cues import language_cues

SENTENCES = 8  # that show one character in one half
FEWEST_WORDS, MOST_WORDS = 6, 80  # in a sentence
FEWEST_USES = 3  # of a wording; a rarer one is too often someone else's
USUAL = 0.1  # the share of a character's mentions that makes a wording one of their usual names
OWN_USES = 0.9  # the least share of a wording's uses that must be this character's
FEWEST_SIGNS = 4  # of a gender, in titles, pronouns and agreement
FIRST_NAME_SIGNS = 3  # what a first name counts for, so that it never decides alone
AGREEING_SIGNS = 0.75  # the least share of all signs that must show that gender

_WORD = re.compile(r"[^\W\d_]+")


class LineupCharacter(NamedTuple):
    """A character of a line-up.

    Attributes:
        label: The character's label in the annotated novel.
        gender: `m` or `f`.
        mentions: How often the novel names the character. This is the measure of prominence.
        names: The words of the character's names, in lower case and without accents or titles.
    """

    label: str
    gender: str
    mentions: int
    names: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Suspect:
    """A character whose gender the text shows, with the sentences that may stand for them.

    Attributes:
        character: Who it is.
        halves: For each half of the novel, at least eight masked sentences by their index in it.
        named_in: The index of every sentence that names the character.
    """

    character: LineupCharacter
    halves: tuple[dict[int, Context], dict[int, Context]]
    named_in: frozenset[int]


def suspects(work: Work) -> list[Suspect]:
    """List the characters who can stand in a line-up, from the most mentioned to the least."""
    novel = _Novel(work)
    found = (novel.suspect(entity) for entity in novel.frequent)
    return [s for s in found if s and min(map(len, s.halves)) >= SENTENCES]


def masked(work: Work, index: int, label: str) -> Context:
    """Mask one character in one sentence of a novel, and hide every other name."""
    return mask(work.novel[index], ("proper", label), True, work.info.language)


def name_words(wording: str, language: Language) -> set[str]:
    """Return the folded words of a name, without titles, articles, particles and initials."""
    others = language.grammar.definite_articles | language.names.particles | language.names.saints
    words = {fold(word) for word in _WORD.findall(wording) if word[0].isupper() and len(word) > 1}
    return words - others - language.titles.spellings.keys()


class _Novel:
    """How one novel names its characters."""

    def __init__(self, work: Work) -> None:
        self.work, self.language = work, language_or_english(work.info.language)
        # For each label, the wordings that name it in each sentence.
        self.wordings: dict[str, dict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
        self.bearers: dict[str, Counter[str]] = defaultdict(Counter)  # of each wording
        for index, sentence in enumerate(work.novel):
            for mention in sentence.mentions:
                if mention.category != "common":
                    wording = fold(sentence.text[mention.start : mention.end])
                    self.wordings[mention.label][index].append(wording)
                    self.bearers[wording][mention.label] += 1
        self.frequent = [
            entity
            for entity in work.entities
            if entity.category == "proper" and len(self.wordings[entity.label]) >= 2 * SENTENCES
        ]
        names = {name for entity in self.frequent for name in self._names(entity)}
        self.name_forms = _NameForms(names, self.language)
        self.cues = language_cues(self.language.code)
        self.seen: set[str] = set()

    def suspect(self, entity: Entity) -> Suspect | None:
        wordings = self.wordings[entity.label]
        if not (gender := self._gender(entity)):
            return None
        theirs = self._sure_wordings(entity, gender)
        halves: tuple[dict[int, Context], dict[int, Context]] = ({}, {})
        for index in wordings:
            context = masked(self.work, index, entity.label)
            if theirs.issuperset(wordings[index]) and self._is_fair(context, gender):
                halves[index >= len(self.work.novel) // 2][index] = context
                self.seen.add(context.text)
        character = LineupCharacter(entity.label, gender, entity.mentions, self._names(entity))
        return Suspect(character, halves, frozenset(wordings))

    def _names(self, entity: Entity) -> tuple[str, ...]:
        usual = (alias for alias, uses in entity.aliases.items() if uses >= FEWEST_USES)
        return tuple(sorted({word for alias in usual for word in name_words(alias, self.language)}))

    def _gender(self, entity: Entity) -> str:
        """Count titles, the first name, and the signs in sentences that name nobody else."""
        signs, novel = Counter[str](), self.work.novel
        for alias, uses in entity.aliases.items():
            signs[self._title_gender(alias)] += uses
        if signs["m"] + signs["f"] < FEWEST_SIGNS:
            signs[self._first_name_gender(entity)] += FIRST_NAME_SIGNS
        for index in self.wordings[entity.label]:
            people = [m for m in novel[index].mentions if m.category != "common"]
            if all(mention.label == entity.label for mention in people):
                # Not `masked`, which gives an article before the name its genderless form.
                text = novel[index].text
                for mention in reversed(people):
                    text = text[: mention.start] + MASK + text[mention.end :]
                following = "".join(sentence.text for sentence in novel[index + 1 : index + 2])
                signs[self.cues.gender(f"{text}\n{following}")] += 1
        needed = max(FEWEST_SIGNS, AGREEING_SIGNS * (signs["m"] + signs["f"]))
        return next((gender for gender in "mf" if signs[gender] >= needed), "")

    def _first_name_gender(self, entity: Entity) -> str:
        """Look the first word of the commonest wording up among first names, and their endings."""
        wording, names = next(iter(entity.aliases), ""), self.language.names
        own = name_words(wording, self.language)
        name = next((word for word in map(fold, _WORD.findall(wording)) if word in own), "")
        if (name in names.male) != (name in names.female):
            return "m" if name in names.male else "f"
        endings = names.gender_endings.items()
        return next((gender for ending, gender in endings if name.endswith(fold(ending))), "")

    def _title_gender(self, wording: str) -> str:
        words = re.findall(r"[^\W\d_]+(?:\.[aª]\b)?", wording)  # "Sr.ª" is one word
        return next(filter(None, map(self.language.titles.gender, words)), "")

    def _sure_wordings(self, entity: Entity, gender: str) -> set[str]:
        """Return the folded wordings that surely mean this character, and not a namesake."""
        words = {alias: name_words(alias, self.language) for alias in entity.aliases}
        usual = [a for a, uses in entity.aliases.items() if uses >= USUAL * entity.mentions]
        # "The Vicar" is an office, and most often a second label for someone with a name.
        offices = [alias for alias in usual if self._is_description(alias)]
        known = {word for alias in usual for word in words[alias]}
        known -= {word for alias in offices for word in words[alias]}
        sure = set()
        for alias in entity.aliases:
            bearers = self.bearers[fold(alias)]
            is_theirs = bearers[entity.label] >= max(FEWEST_USES, OWN_USES * bearers.total())
            fits = words[alias] and words[alias] <= known
            if is_theirs and fits and self._title_gender(alias) in ("", gender):
                sure.add(fold(alias))
        return sure

    def _is_description(self, wording: str) -> bool:
        """Tell "the Vicar" from a name, which in some languages takes an article: "la Cibot"."""
        first, *others = wording.split()
        grammar, names = self.language.grammar, self.language.names
        if fold(first) not in grammar.definite_articles or len(others) != 1:
            return False
        if self._title_gender(wording) or fold(others[0]) in names.male | names.female:
            return False
        if grammar.tagging.capitalises_nouns or not self.language.titles.take_articles:
            return True
        return any(f" {others[0].lower()} " in sentence.text for sentence in self.work.novel)

    def _is_fair(self, context: Context, gender: str) -> bool:
        """Tell whether a masked sentence is new, of a fair length, and gives no name away."""
        text = context.text
        if text in self.seen or not FEWEST_WORDS <= len(text.split()) <= MOST_WORDS:
            return False
        if text.index(MASK) != context.start:  # the book itself has the word
            return False
        titles = map(self.language.titles.gender, re.findall(r"(\w+)\.? \[MASK\]", text))
        # "Mrs. [MASK]" is the wife of a man who is masked there.
        if not {"", gender}.issuperset(titles) or self.cues.someone_else.search(text):
            return False
        words = (word for word in _WORD.findall(text.replace(MASK, " ")) if word[0].isupper())
        return not any(word in self.name_forms for word in words)


class _NameForms:
    """Recognises some folded names, and their plurals, genitives, compounds and diminutives."""

    def __init__(self, names: set[str], language: Language) -> None:
        endings = any_of({"s", "es", *language.grammar.genitives})
        inflected = f"({any_of(names)})({endings})?"
        if language.grammar.tagging.capitalises_nouns:  # German makes compounds of names
            inflected += f"|.*({any_of(name for name in names if len(name) > 3)}).*"
        self.inflected = re.compile(inflected)
        # A diminutive drops the end of a name and may respell it, as Paquita does Paca.
        stems = set(map(_by_sound, names))
        stems |= {stem[:-2] for stem in stems if len(stem) > 5 and stem[-2] in "aeio"}
        stems |= {stem.rstrip("aeio") for stem in stems}
        diminutives = any_of(_by_sound(fold(ending)) for ending in language.names.diminutives)
        self.familiar = re.compile(f"({any_of(s for s in stems if len(s) > 1)})({diminutives})s?")

    def __contains__(self, word: str) -> bool:
        folded = fold(word)
        return bool(self.inflected.fullmatch(folded) or self.familiar.fullmatch(_by_sound(folded)))


def _by_sound(word: str) -> str:
    """Spell a folded word so that variants of one sound agree."""
    for spelling, sound in (
        ("qu", "c"),
        ("gu", "g"),
        ("ph", "f"),
        ("th", "t"),
        ("y", "i"),
        ("z", "s"),
    ):
        word = word.replace(spelling, sound)
    return re.sub(r"(.)\1", r"\1", word)
