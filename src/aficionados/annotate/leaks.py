"""Finding a cast member's name where no mention covers it: in a plural, a house, a book's title."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from aficionados.annotate import words as closed
from aficionados.annotate.lexicon import lexicon
from aficionados.annotate.names import Casing, capitalised, parse_name
from aficionados.annotate.people import singulars
from aficionados.annotate.tagging import Tagged
from aficionados.annotate.words import composed, fold

_PIECE = re.compile(r"[A-ZÀ-Þ]?[^\W\d_A-ZÀ-Þ]+|[^\W\d_]+")


@dataclass(frozen=True)
class Telltales:
    """The words that give a cast member away."""

    words: frozenset[str]
    casing: Casing

    def find(self, s: Tagged) -> Iterator[int]:
        """The tokens that hold one."""
        for at, token in enumerate(s.words):
            if token.islower() and not capitalised(token):
                if token in self.words and self._only_a_name(token):
                    yield at
            elif any(self._shows(s, at, fold(piece)) for piece in _PIECE.findall(composed(token))):
                yield at

    def _only_a_name(self, word: str) -> bool:
        seldom_lower = 10 * self.casing.lower[word] < self.casing.capital[word]
        return seldom_lower and not lexicon().knows(word)

    def _shows(self, s: Tagged, at: int, piece: str) -> bool:
        for word in self.words.intersection((piece, *singulars(piece))):
            if not self.casing.lower[word]:
                return True
            if not self.casing.forced(s, at) or (s.tags[at] == "NNP" and piece == word):
                return True
        return False


def name_words(aliases: Iterable[str]) -> set[str]:
    """The words of some aliases, but for titles, and what follows "of" in "the Duke of Kent"."""
    words = {
        piece
        for alias in aliases
        if " of " not in alias.lower()
        for word in parse_name(alias).words
        for piece in _PIECE.findall(word)
    }
    common = closed.TITLES.keys() | closed.PARTICLES | closed.SAINTS | closed.EPITHETS
    return {word for word in words - common - closed.PRONOUNS if len(word) > 1 and word != "the"}


def telltales(aliases: Iterable[str], casing: Casing) -> Telltales:
    """A plain word counts only if it is a name by itself: "Hall", but not "Tin" of "Tin Man"."""
    aliases = list(aliases)
    alone = name_words(alias for alias in aliases if len(parse_name(alias).words) == 1)
    proper = name_words(alias for alias in aliases if not alias.lower().startswith("the "))
    words = {
        word
        for word in name_words(aliases)
        if word in alone or not casing.lower[word] or (word in proper and not casing.ordinary(word))
    }
    return Telltales(frozenset(words), casing)
