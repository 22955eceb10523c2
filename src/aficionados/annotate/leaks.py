"""Find a cast member's name where no mention covers it: in a plural, a house, a book's title."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from aficionados.annotate.casing import Casing, capitalised
from aficionados.annotate.lexicon import Lexicon
from aficionados.annotate.names import parse_name
from aficionados.annotate.people import singulars
from aficionados.annotate.tokens import Tagged, composed
from aficionados.core.language import ENGLISH, Language, fold

_PIECE = re.compile(r"[A-ZÀ-Þ]?[^\W\d_A-ZÀ-Þ]+|[^\W\d_]+")


@dataclass(frozen=True)
class Telltales:
    """The words that give a cast member away."""

    words: frozenset[str]
    casing: Casing
    known: Lexicon

    def find(self, s: Tagged) -> Iterator[int]:
        """Yield the index of each token that holds one of the words."""
        for at, token in enumerate(s.words):
            if token.islower() and not capitalised(token):
                if s.text[s.starts[at]].isupper():  # a German name that was taken for a noun
                    forms = self.words & {fold(token), *singulars(fold(token))}
                    if not all(map(self.casing.ordinary, forms)):
                        yield at
                elif token in self.words and self._only_a_name(token):
                    yield at
            elif any(self._shows(s, at, fold(piece)) for piece in _PIECE.findall(composed(token))):
                yield at

    def _only_a_name(self, word: str) -> bool:
        seldom_lower = 10 * self.casing.lower[word] < self.casing.capital[word]
        return seldom_lower and not self.known.knows(word)

    def _shows(self, s: Tagged, at: int, piece: str) -> bool:
        forms = {piece, *singulars(piece)}
        if not self.casing.lower[piece]:
            forms |= {piece.removesuffix(e) for e in s.language.grammar.case_endings}
            if piece.endswith(tuple(s.language.names.diminutives)):
                forms |= {word for word in self.words if self.known.is_diminutive(piece, word)}
        for word in self.words & forms:
            if not self.casing.lower[word]:
                return True
            if not self.casing.forced(s, at) or (s.tags[at] == "NNP" and piece == word):
                return True
        return False


def name_words(aliases: Iterable[str], language: Language = ENGLISH) -> set[str]:
    """Return the folded words of some aliases that could identify their bearers.

    Titles and particles are left out, and so is all of an alias such as "the Duke of Kent".
    """
    names, grammar = language.names, language.grammar
    words = {
        piece
        for alias in aliases
        if grammar.of.isdisjoint(alias.lower().split())
        for word in parse_name(alias, language).words
        for piece in _PIECE.findall(word)
    }
    words -= language.titles.spellings.keys() | names.particles | names.saints | names.epithets
    words -= names.places | names.invoked
    return {word for word in words - grammar.pronouns - grammar.definite_articles if len(word) > 1}


def telltales(aliases: Iterable[str], casing: Casing, known: Lexicon) -> Telltales:
    """Choose the words of the cast's aliases that must be hidden wherever they stand.

    An ordinary word counts only if it is a name by itself: "Hall", but not "Tin" of "Tin Man".
    """
    aliases, language = list(aliases), known.language
    articles = language.grammar.definite_articles
    alone = name_words((a for a in aliases if len(parse_name(a, language).words) == 1), language)
    proper = name_words((a for a in aliases if a.lower().split()[0] not in articles), language)
    words = {
        word
        for word in name_words(aliases, language)
        if word in alone or not casing.lower[word] or (word in proper and not casing.ordinary(word))
    }
    return Telltales(frozenset(words), casing, known)
