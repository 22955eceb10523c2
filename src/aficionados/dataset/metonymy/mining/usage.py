"""How the novels use words, counted without a parser."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from aficionados.corpora.wordnet import WordNet

_DETERMINER = re.compile(r"the|an?|th[ie]se?|that|those|my|y?our|his|her|its|their|some|any|no")
# What follows a noun that is the object of a later verb: "the letter was read", "she had read".
_FRONTED = re.compile(r"is|are|was|were|ha[sd]|have|i|you|s?he|we|they|which|that|to")
_PHRASE_END = re.compile(r"[.,;:!?()“”\"—]")
_WORD = re.compile(r"[a-z]+(?:['’-][a-z]+)*")


@dataclass(frozen=True)
class VerbCounts:
    words: Counter[str]
    near: dict[str, set[str]]  # noun -> every word that stands where its verb could


def count_usage(texts: Iterable[str], nouns: Iterable[str], wordnet: WordNet) -> VerbCounts:
    lemmas = defaultdict(list)
    for noun in nouns:
        for form in wordnet.forms(noun, "noun"):
            lemmas[form].append(noun)
    usage = VerbCounts(Counter(), defaultdict(set))
    for text in texts:
        for phrase in _PHRASE_END.split(text.lower()):
            words = _WORD.findall(phrase)
            usage.words.update(words)
            for index, word in enumerate(words):
                for noun in lemmas.get(word, ()):
                    usage.near[noun].update(_verb_places(words, index))
    return usage


def _verb_places(words: list[str], noun: int) -> list[str]:
    """The word before the noun's determiner, or any of three if it has none; or a later one."""
    places = words[max(0, noun - 3) : noun]
    for index in range(noun - 1, max(0, noun - 5), -1):
        if _DETERMINER.fullmatch(words[index]):
            places = words[index - 1 : noun]
            break
    after = words[noun + 1 : noun + 4]
    return places + after[1:] if after and _FRONTED.fullmatch(after[0]) else places
