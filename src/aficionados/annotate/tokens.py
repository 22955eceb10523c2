"""A sentence as a list of words, which is what every rule of the annotator reads."""

import re
import sys
import unicodedata
from functools import cache
from typing import NamedTuple

from aficionados.core.language import ENGLISH, Language, any_of

CONCEALED = re.compile(r"[A-Z](?:\.\.\.|…|\*{3,})")  # a name of which only the initial is given
_LETTERS = r"(?:[^\W_]|[\u0300-\u036f])+"


class Tagged(NamedTuple):
    """One sentence, cut into words and punctuation marks.

    Attributes:
        text: The sentence as the book has it.
        words: Its tokens, with straight quotation marks. German nouns are in lower case here.
        starts: Each token's offset in `text`.
        tags: Each token's part of speech, as a Penn Treebank tag.
        language: The sentence's language.
    """

    text: str
    words: list[str]
    starts: list[int]
    tags: list[str]
    language: Language = ENGLISH

    def end(self, index: int) -> int:
        """Return the offset after a token's last character."""
        return self.starts[index] + len(self.words[index])

    def word(self, index: int) -> str:
        """Return a token in lower case, or "" beyond the sentence's ends."""
        return self.words[index].lower() if 0 <= index < len(self.words) else ""

    def tag(self, index: int) -> str:
        """Return a token's tag, or "" beyond the sentence's ends."""
        return self.tags[index] if 0 <= index < len(self.tags) else ""

    def hyphen(self, index: int) -> bool:
        """Whether a token is a hyphen inside a compound, rather than a dash."""
        return (
            0 < index < len(self.words) - 1
            and self.words[index] == "-"
            and self.end(index - 1) + 1 == self.starts[index + 1]
        )

    def is_definite_article(self, index: int) -> bool:
        """Whether a token is "the". German "die" is not, where it is a relative pronoun."""
        grammar = self.language.grammar
        return self.word(index) in grammar.definite_articles and self.tag(index) != "WP"


def tokenise(text: str, language: Language = ENGLISH) -> Tagged:
    """Cut a sentence into tokens, leaving the tags empty."""
    pattern, straight_quotes = _tokeniser(language)
    matches = list(pattern.finditer(text.translate(straight_quotes)))
    words, starts = [sys.intern(m[0]) for m in matches], [m.start() for m in matches]
    return Tagged(text, words, starts, [], language)


def composed(text: str) -> str:
    """Write each accent and its letter as one character, however the book encodes them."""
    return unicodedata.normalize("NFC", text)


@cache
def _tokeniser(language: Language) -> tuple[re.Pattern[str], dict[int, str]]:
    marks = language.sentences
    whole = [word for word in language.titles.spellings if "'" in word]  # M'sieur
    whole += [word for word in language.names.particles if word.endswith(".")]
    pattern = language.grammar.tagging.token_pattern or (
        rf"{CONCEALED.pattern} | (?:(?i:{any_of(marks.titles)})|[A-ZÀ-Þ])\.(?:ª|a\b)?"  # Sr.ª
        rf"| (?i:{any_of(whole)})(?!\w) | (?i:{any_of(language.grammar.elisions)})"
        rf"| {_LETTERS}(?:'{_LETTERS})* | --+ | \S"
    )
    quotes = dict.fromkeys(marks.double_quotes, '"') | dict.fromkeys(marks.single_quotes, "'")
    return re.compile(pattern, re.VERBOSE), {ord(mark): plain for mark, plain in quotes.items()}
