"""What is known of a word outside any book: whether it is a noun, a place or a first name.

English has WordNet and NLTK's lists. Another language has only the lists in its folder, so there
the book's own use of a word counts for more.
"""

import re
from collections import defaultdict
from collections.abc import Container
from dataclasses import dataclass, field
from functools import cache

from aficionados.core.language import ENGLISH, LANGUAGES, Language, fold, get_language
from aficionados.corpora.resources import nltk_corpus
from aficionados.plumbing.files import read_text

# WordNet's lexicographer files, by number.
_KINDS = {"05": "animal", "14": "group", "15": "place", "17": "place", "18": "person"}
_PET_ENDING = re.compile(r"(?:ie|(?<=\w{4})ey|y)$")
_SHORTEST_STEM = 3  # letters


@dataclass(frozen=True)
class Lexicon:
    """One language's folded words.

    Attributes:
        language: The language.
        function_words: Words that are never nouns, and hardly ever names.
        first_names: Each first name's gender: "m", "f", or "" for either.
        full_names: For a familiar form, the names that it can stand for.
        formal_names: Names that are no pet names, whatever their endings: mary, henry.
        proper: For a noun written with a capital, the kind of its first such sense.
        common: The same for a noun written in lower case.
        peoples: Adjectives written with a capital: french, christian.
        others: Verbs, adjectives and adverbs.
        irregular: The singulars of irregular plurals.
    """

    language: Language
    function_words: frozenset[str]
    first_names: dict[str, str]
    full_names: dict[str, frozenset[str]]
    formal_names: frozenset[str]
    proper: dict[str, str]
    common: dict[str, str] = field(default_factory=dict)
    peoples: frozenset[str] = frozenset()
    others: frozenset[str] = frozenset()
    irregular: dict[str, str] = field(default_factory=dict)

    @property
    def has_dictionary(self) -> bool:
        """Whether the lexicon holds the language's ordinary words."""
        return bool(self.common)

    def lemma(self, plural: str, nouns: Container[str] | None = None) -> str:
        """Return a noun's singular, if that is among `nouns`, which are WordNet's by default."""
        nouns = self.common if nouns is None else nouns
        if (singular := self.irregular.get(plural, "")) in nouns:
            return singular
        for ending, *replacement in self.language.grammar.plurals:
            singular = plural.removesuffix(ending) + "".join(replacement)
            if plural.endswith(ending) and not plural.endswith("ss") and singular in nouns:
                return singular
        return plural

    def knows(self, word: str) -> bool:
        """Whether this is an ordinary word, perhaps inflected."""
        stems = [word.removesuffix(ending) for ending in ("s", "d", "ed", "ing")]
        return (
            word in self.function_words
            or self.lemma(word) in self.common
            or any(stem in self.others for stem in (word, *stems))
        )

    def is_nation(self, word: str) -> bool:
        """Whether this names a people and nobody in particular: "french", but not "frank"."""
        return word in self.peoples and word not in self.first_names

    def shortens(self, short: str, full: str) -> bool:
        """Whether one first name is a familiar form of another."""
        if full in self.full_names.get(short, ()):
            return True
        if not full.rpartition("-")[2].strip("ivx"):
            return False  # Charles is not short for Charles II
        if not self.has_dictionary:
            return short not in self.first_names and self.is_diminutive(short, full)
        stem = short if short in self.formal_names else _PET_ENDING.sub("", short)
        stems = {stem, stem[:-1]} if stem[-1:] == stem[-2:-1] else {stem}
        if full not in self.first_names:  # three letters begin too many other words
            stems = {s for s in stems if len(s) > 3}
        # "Hobsey" is no shorter than "Hobson", but has lost as much of it as "Hobs" would have.
        kept = len(stem) if short.endswith("ey") else len(short)
        return short != full and any(
            len(s) >= _SHORTEST_STEM
            and (full == s or (full.startswith(s) and len(full) >= kept + 2))
            for s in stems
        )

    def is_diminutive(self, word: str, name: str) -> bool:
        """Whether a word is a name with a diminutive ending: "Juanito", "Rosita", "Evchen"."""
        stems = {name, name.rstrip("aeio"), name.removesuffix("os")}
        stems |= {stem[:-1] + "qu" for stem in stems if stem.endswith("c")}  # Paco, Paquito
        return word != name and any(
            word == stem + ending
            for stem in stems
            if len(stem) >= _SHORTEST_STEM
            for ending in self.language.names.diminutives
        )


@cache
def lexicon(language: Language = ENGLISH) -> Lexicon:
    """Load a language's lexicon. For English, this fetches NLTK's data if it is not cached."""
    names, grammar = language.names, language.grammar
    full_names = defaultdict(set)
    for spellings, shorts in names.nicknames.items():
        fulls = set(fold(spellings).split())
        for short in (*fulls, *fold(shorts).split()):
            full_names[short].update(fulls - {short})
    familiar = {short: frozenset(fulls) for short, fulls in full_names.items()}
    formal = frozenset(name for spellings in names.nicknames for name in fold(spellings).split())
    closed = grammar.pronouns | grammar.interjections | grammar.function_words
    if grammar.tagging.wordnet:
        return _with_wordnet(language, closed, familiar, formal)
    closed |= grammar.tagging.determiners | grammar.tagging.prepositions | grammar.definite_articles
    first_names: dict[str, str] = {}
    for other in (*map(get_language, LANGUAGES), language):  # novels have foreigners in them
        first_names |= _genders(other.names.male, other.names.female)
    places = dict.fromkeys(names.places, "place")
    return Lexicon(language, frozenset(map(fold, closed)), first_names, familiar, formal, places)


def _genders(male: frozenset[str], female: frozenset[str]) -> dict[str, str]:
    return dict.fromkeys(male, "m") | dict.fromkeys(female, "f") | dict.fromkeys(male & female, "")


def _lines(corpus: str, name: str) -> list[str]:
    lines = read_text(nltk_corpus(corpus) / name).splitlines()
    return [line for line in lines if line and not line.startswith(" ")]


def _nouns() -> tuple[dict[str, str], dict[str, str]]:
    """Read WordNet's own files, which takes a tenth of the time that NLTK's reader needs."""
    synsets = {}
    for line in _lines("wordnet", "data.noun"):
        offset, file, _, size, rest = line.split(" ", 4)
        synsets[offset] = _KINDS.get(file, "thing"), rest.split(" ", 2 * int(size, 16))[:-1:2]
    common: dict[str, str] = {}
    proper: dict[str, str] = {}
    for line in _lines("wordnet", "index.noun"):
        word, _, senses, *fields = line.split()
        for offset in fields[-int(senses) :]:
            kind, spellings = synsets[offset]
            (common if word in spellings else proper).setdefault(word, kind)
    return common, proper


def _with_wordnet(
    language: Language,
    function_words: frozenset[str],
    full_names: dict[str, frozenset[str]],
    formal_names: frozenset[str],
) -> Lexicon:
    adjectives = {
        word.partition("(")[0]
        for fields in map(str.split, _lines("wordnet", "data.adj"))
        for word in fields[4 : 4 + 2 * int(fields[3], 16) : 2]
    }
    others = {
        line.partition(" ")[0]
        for name in ("index.verb", "index.adv", "verb.exc", "adj.exc")
        for line in _lines("wordnet", name)
    }
    male, female = (
        frozenset(fold(name.strip()) for name in _lines("names", file))
        for file in ("male.txt", "female.txt")
    )
    common, proper = _nouns()
    return Lexicon(
        language,
        function_words=frozenset(_lines("stopwords", "english")) | function_words,
        first_names=_genders(male, female),
        full_names=full_names,
        formal_names=formal_names,
        proper=proper,
        common=common,
        peoples=frozenset(word.lower() for word in adjectives if word[0].isupper()),
        others=frozenset(others | {word for word in adjectives if word.islower()}),
        irregular={f[0]: f[1] for f in map(str.split, _lines("wordnet", "noun.exc"))},
    )
