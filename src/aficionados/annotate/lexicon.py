"""What is known of a word outside any book: WordNet, first names and their short forms."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from aficionados.annotate.words import INTERJECTIONS, PRONOUNS, fold
from aficionados.corpora.resources import nltk_corpus
from aficionados.plumbing.files import read_text

# WordNet's lexicographer files, by number.
_KINDS = {"05": "animal", "14": "group", "15": "place", "17": "place", "18": "person"}
_PET_ENDING = re.compile(r"(?:ie|(?<=\w{4})ey|y)$")
_PLURALS = (("s", ""), ("ies", "y"), ("es", ""), ("ves", "f"), ("men", "man"))


@dataclass(frozen=True)
class Lexicon:
    common: dict[str, str]  # noun written in lower case -> the kind of its first such sense
    proper: dict[str, str]  # noun written with a capital -> the kind of its first such sense
    peoples: frozenset[str]  # adjectives written with a capital: french, christian
    others: frozenset[str]  # verbs, adjectives and adverbs
    function_words: frozenset[str]
    irregular: dict[str, str]  # plural -> singular
    first_names: dict[str, str]  # -> "m", "f" or "" for either
    full_names: dict[str, frozenset[str]]  # short form -> the names that it can stand for
    formal_names: frozenset[str]  # no pet names, whatever their endings: mary, henry

    def lemma(self, plural: str) -> str:
        """The singular, if WordNet has one."""
        if (singular := self.irregular.get(plural)) in self.common:
            return singular
        for ending, replacement in _PLURALS:
            singular = plural.removesuffix(ending) + replacement
            if plural.endswith(ending) and not plural.endswith("ss") and singular in self.common:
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

    def nation(self, word: str) -> bool:
        """Whether this names a people and nobody in particular: "french", but not "frank"."""
        return word in self.peoples and word not in self.first_names

    def shortens(self, short: str, full: str) -> bool:
        """Whether one first name is a familiar form of another."""
        if full in self.full_names.get(short, ()):
            return True
        stem = short if short in self.formal_names else _PET_ENDING.sub("", short)
        stems = {stem, stem[:-1]} if stem[-1:] == stem[-2:-1] else {stem}
        if full not in self.first_names:  # three letters begin too many other words
            stems = {s for s in stems if len(s) > 3}
        # "Hobsey" is no shorter than "Hobson", but has lost as much of it as "Hobs" would have.
        kept = len(stem) if short.endswith("ey") else len(short)
        return short != full and any(
            len(s) >= 3 and (full == s or (full.startswith(s) and len(full) >= kept + 2))
            for s in stems
        )


def table(name: str) -> list[list[str]]:
    """The rows of one of the annotator's tables, without the header."""
    text = files("aficionados.annotate").joinpath("data", name).read_text(encoding="utf-8")
    return [line.split("\t") for line in text.splitlines()[1:]]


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


@cache
def lexicon() -> Lexicon:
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
        {fold(n.strip()) for n in _lines("names", f"{g}.txt")} for g in ("male", "female")
    )
    full_names = defaultdict(set)
    nicknames = table("nicknames.tsv")
    for names, shorts in nicknames:
        for short in (*names.split(), *shorts.split()):
            full_names[short].update(set(names.split()) - {short})
    common, proper = _nouns()
    return Lexicon(
        common=common,
        proper=proper,
        peoples=frozenset(word.lower() for word in adjectives if word[0].isupper()),
        others=frozenset(others | {word for word in adjectives if word.islower()}),
        function_words=frozenset(_lines("stopwords", "english")) | PRONOUNS | INTERJECTIONS,
        irregular={f[0]: f[1] for f in map(str.split, _lines("wordnet", "noun.exc"))},
        first_names=dict.fromkeys(male, "m")
        | dict.fromkeys(female, "f")
        | dict.fromkeys(male & female, ""),
        full_names={short: frozenset(names) for short, names in full_names.items()},
        formal_names=frozenset(name for names, _ in nicknames for name in names.split()),
    )
