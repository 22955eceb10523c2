"""How a book uses capital letters, which is the first sign of a name."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from aficionados.annotate.tokens import Tagged
from aficionados.core.language import fold

VERSE_SHARE = 0.6  # of the lines within sentences that begin with a capital, if the text is verse
_LINE_BREAK = re.compile(r"(?<![^\W_])([^\W_]++)[\W_]*\n[\W_]*([^\W_]+)")
_ELIDED = re.compile(r"[dl]'[A-ZÀ-Þ]")


@dataclass(frozen=True)
class Casing:
    """How a text writes each folded word, where nothing forces a capital.

    Attributes:
        lower: How often each word is in lower case.
        capital: How often it has a capital.
        pairs: Neighbouring words that both have a capital.
        line_starts: In verse, the words on either side of each line break.
    """

    lower: Counter[str]
    capital: Counter[str]
    pairs: frozenset[tuple[str, str]]
    line_starts: frozenset[tuple[str, str]]

    def ordinary(self, word: str) -> bool:
        """Whether the text uses a word mainly in lower case."""
        return self.lower[word] > self.capital[word]

    def forced(self, sentence: Tagged, at: int) -> bool:
        """Whether any word would have a capital at this place in a sentence."""
        words = sentence.words
        if at == 0 or words[at].isupper():
            return True
        before, language = words[at - 1], sentence.language
        if before == "-":
            if language.sentences.dashes_open_speech and not sentence.hyphen(at - 1):
                return True
        elif not before[0].isalnum() and before not in (",", ";", "'s", "&"):
            return True
        if not self.line_starts:
            return False
        last = next((w for w in reversed(words[max(at - 4, 0) : at]) if w[-1].isalnum()), "")
        return (last.rpartition("'")[2], words[at].partition("'")[0]) in self.line_starts


def read_casing(sentences: Sequence[Tagged], sources: Sequence[str] = ()) -> Casing:
    """Count a text's uses of capitals.

    Args:
        sentences: The text.
        sources: The same sentences with their line breaks, which tell verse from prose.
    """
    breaks = [m.groups() for source in sources for m in _LINE_BREAK.finditer(source)]
    starts = [(last, first) for last, first in breaks if first[0].isupper()]
    verse = frozenset(starts if len(starts) > VERSE_SHARE * len(breaks) else ())
    casing = Casing(Counter(), Counter(), frozenset(), verse)
    pairs: set[tuple[str, str]] = set()
    for word, count in Counter(w for s in sentences for w in s.words if w.islower()).items():
        casing.lower[fold(word)] += count
    for s in sentences:
        free = [i for i, w in enumerate(s.words) if capitalised(w) and not casing.forced(s, i)]
        casing.capital.update(fold(s.words[i]) for i in free)
        pairs.update((fold(s.words[i]), fold(s.words[j])) for i, j in pairwise(free) if j == i + 1)
    return Casing(casing.lower, casing.capital, frozenset(pairs), verse)


def capitalised(word: str) -> bool:
    """Whether a token begins with a capital, perhaps after an elided particle: "d'Urberville"."""
    return word[0].isupper() or (word[1:2] == "'" and bool(_ELIDED.match(word)))
