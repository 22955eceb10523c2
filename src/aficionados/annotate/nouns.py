"""Find a work's common nouns, and choose the lemmas that it lists."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from aficionados.annotate.lexicon import Lexicon
from aficionados.annotate.tokens import Tagged
from aficionados.core.records import Mention

LEAST_LISTED = 60
LISTED_PER_CHARACTER = 3
RAREST_SINGULAR = 5  # a singular that is this many times rarer than its plural may be another word


def book_lemmas(sentences: Sequence[Tagged], known: Lexicon) -> dict[str, str]:
    """Return the lemma of each word that is tagged as a noun, where there is no dictionary.

    A word's lemma is its singular if the book often uses that too, and otherwise the word itself.
    """
    if known.has_dictionary:
        return {}
    tokens = (pair for s in sentences for pair in zip(s.words, s.tags, strict=True))
    counts = Counter(word.lower() for word, tag in tokens if tag == "NN")
    lemmas = {}
    for word, count in counts.items():
        singular = word if word in known.language.grammar.only_plural else known.lemma(word, counts)
        lemmas[word] = singular if RAREST_SINGULAR * counts[singular] >= count else word
    return lemmas


def find_nouns(s: Tagged, known: Lexicon, lemmas: Mapping[str, str]) -> Iterator[Mention]:
    """Yield each whole common noun of a sentence, labelled with its lemma.

    Args:
        s: The sentence.
        known: The lexicon of its language.
        lemmas: What `book_lemmas` returns for the whole text.
    """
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
        if known.has_dictionary:
            lemma = known.lemma(word) if tag == "NNS" and word not in grammar.only_plural else word
        else:
            lemma = lemmas[word]
        is_known = lemma in known.common or not known.has_dictionary
        if is_known and len(lemma) > 2 and lemma.isalpha() and lemma not in grammar.pronouns:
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
