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
AGREEING_SIGNS = 0.75  # the least share of all signs that must show that gender

_WORD = re.compile(r"[^\W\d_]+")


class Character(NamedTuple):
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

    character: Character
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
        self.name_form = _forms({n for e in self.frequent for n in self._names(e)}, self.language)
        self.cues = language_cues(self.language.code)
        self.seen: set[str] = set()

    def suspect(self, entity: Entity) -> Suspect | None:
        wordings = self.wordings[entity.label]
        contexts = {index: masked(self.work, index, entity.label) for index in wordings}
        if not (gender := self._gender(entity, contexts)):
            return None
        theirs = self._sure_wordings(entity, gender)
        halves: tuple[dict[int, Context], dict[int, Context]] = ({}, {})
        for index, context in contexts.items():
            if theirs.issuperset(wordings[index]) and self._is_fair(context, gender):
                halves[index >= len(self.work.novel) // 2][index] = context
                self.seen.add(context.text)
        character = Character(entity.label, gender, entity.mentions, self._names(entity))
        return Suspect(character, halves, frozenset(wordings))

    def _names(self, entity: Entity) -> tuple[str, ...]:
        usual = (alias for alias, uses in entity.aliases.items() if uses >= FEWEST_USES)
        return tuple(sorted({word for alias in usual for word in name_words(alias, self.language)}))

    def _gender(self, entity: Entity, contexts: dict[int, Context]) -> str:
        """Count titles, and the signs in sentences that name nobody else."""
        signs = Counter[str]()
        for alias, uses in entity.aliases.items():
            signs[self._title_gender(alias)] += uses
        for index, context in contexts.items():
            people = {m.label for m in self.work.novel[index].mentions if m.category != "common"}
            if len(people) == 1:
                signs[self.cues.gender(context.text)] += 1
        needed = max(FEWEST_SIGNS, AGREEING_SIGNS * (signs["m"] + signs["f"]))
        return next((gender for gender in "mf" if signs[gender] >= needed), "")

    def _title_gender(self, wording: str) -> str:
        return next(filter(None, map(self.language.titles.gender, _WORD.findall(wording))), "")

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
        first, *others = wording.split()
        has_article = fold(first) in self.language.grammar.definite_articles
        return has_article and len(others) == 1 and not self._title_gender(wording)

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
        return not any(self.name_form.fullmatch(fold(word)) for word in words)


def _forms(names: set[str], language: Language) -> re.Pattern[str]:
    """Make a pattern for folded names, and for their plurals, genitives and diminutives."""
    stems = {name[:-1] for name in names if len(name) > 3 and name[-1] in "aeioy"}
    stems |= {name[:-2] for name in names if len(name) > 5 and name[-2] in "aeio"}
    endings = {"s", "es", *language.grammar.genitives}
    diminutives = any_of(map(fold, language.names.diminutives))
    return re.compile(
        f"(?:{any_of(names)})(?:{any_of(endings)})?|(?:{any_of(names | stems)})(?:{diminutives})s?"
    )
