"""Common nouns: which tokens are nouns, and which lemmas a work lists."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

from aficionados.annotate.lexicon import lexicon
from aficionados.annotate.tagging import Tagged
from aficionados.annotate.words import PRONOUNS, TITLES
from aficionados.core.records import Mention

LEAST_LISTED = 60
LISTED_PER_CHARACTER = 3
# Forms of address stand for a person, as pronouns do.
_NOT_NOUNS = frozenset(("sir", "madam", "madame", "monsieur", "mademoiselle", "miss", "dear"))
_ADVERBS = frozenset((("of", "course"), ("good", "deal"), ("great", "deal")))
_ONLY_PLURAL = frozenset(("clothes", "means", "news", "people", "trousers", "spectacles", "thanks"))


def find_nouns(s: Tagged) -> Iterator[Mention]:
    """Every whole common noun of a sentence, labelled with its lemma."""
    known = lexicon()
    for at, tag in enumerate(s.tags):
        if tag not in ("NN", "NNS"):
            continue
        word = s.word(at)
        if (word in known.function_words and word != "will") or word in _NOT_NOUNS:
            continue
        if (s.word(at - 1), word) in _ADVERBS or (word == "exit" and s.words[at] != word):
            continue
        in_compound = s.hyphen(at - 1) or s.hyphen(at + 1)
        if in_compound or s.word(at + 1) == "'d" or (word in TITLES and s.words[at] != word):
            continue
        lemma = known.lemma(word) if tag == "NNS" and word not in _ONLY_PLURAL else word
        if len(lemma) > 2 and lemma.isalpha() and lemma in known.common and lemma not in PRONOUNS:
            yield Mention(s.starts[at], s.end(at), "common", lemma)


def choose_nouns(counts: Counter[str], characters: Sequence[int]) -> dict[str, bool]:
    """The lemmas to list, commonest first, and whether each is in the frequency-matched set.

    `characters` holds each character's number of mentions, from the most to the least.
    """
    ranked = sorted(counts, key=lambda lemma: (-counts[lemma], lemma))
    free = dict.fromkeys(ranked)
    for mentions in characters[: len(ranked)]:
        del free[min(free, key=lambda lemma: abs(math.log(counts[lemma] / mentions)))]
    listed = max(LEAST_LISTED, LISTED_PER_CHARACTER * len(characters))
    return {
        lemma: lemma not in free
        for rank, lemma in enumerate(ranked)
        if rank < listed or lemma not in free
    }
