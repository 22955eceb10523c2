"""Find a work's common nouns, and choose the lemmas that it lists."""

import math
from collections import Counter
from collections.abc import Container, Iterator, Sequence

from aficionados.annotate.lexicon import Lexicon
from aficionados.annotate.tokens import Tagged
from aficionados.core.records import Mention

LEAST_LISTED = 60
LISTED_PER_CHARACTER = 3


def known_nouns(sentences: Sequence[Tagged], known: Lexicon) -> Container[str]:
    """Return the words that can be lemmas: WordNet's, or else those tagged as nouns in the book."""
    if known.has_dictionary:
        return known.common
    return {w for s in sentences for w, tag in zip(s.words, s.tags, strict=True) if tag == "NN"}


def find_nouns(s: Tagged, known: Lexicon, nouns: Container[str]) -> Iterator[Mention]:
    """Yield each whole common noun of a sentence, labelled with its lemma from `nouns`."""
    grammar, titles = s.language.grammar, s.language.titles.spellings
    for at, tag in enumerate(s.tags):
        if tag not in ("NN", "NNS"):
            continue
        word = s.word(at)
        is_function_word = word in known.function_words and word not in grammar.also_nouns
        if is_function_word or word in grammar.not_nouns:
            continue
        if s.words[at] != word and (word in titles or word in grammar.directions):
            continue
        in_compound = s.hyphen(at - 1) or s.hyphen(at + 1) or s.word(at + 1) == "'d"
        if in_compound or (s.word(at - 1), word) in grammar.adverbial_nouns:
            continue
        # Only the English tagger tells plurals.
        may_be_plural = tag == "NNS" or not known.has_dictionary
        lemma = word
        if may_be_plural and word not in grammar.only_plural:
            lemma = known.lemma(word, nouns)
        if len(lemma) > 2 and lemma.isalpha() and lemma in nouns and lemma not in grammar.pronouns:
            yield Mention(s.starts[at], s.end(at), "common", lemma)


def choose_nouns(counts: Counter[str], characters: Sequence[int]) -> dict[str, bool]:
    """Choose the nouns to list: the commonest, and the nearest in frequency to each character.

    Args:
        counts: Each lemma's number of mentions.
        characters: Each character's number of mentions, from the most to the least.

    Returns:
        The lemmas, commonest first, each with whether it was matched to a character.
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
