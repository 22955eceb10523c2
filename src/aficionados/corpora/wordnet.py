"""Looks up English nouns and verbs in WordNet: their classes, synonyms and inflections.

This reads WordNet's sense index, which loads in a tenth of the time that NLTK's reader takes.
"""

from collections import Counter, defaultdict
from functools import cache
from pathlib import Path
from typing import Literal

from aficionados.corpora.resources import nltk_corpus
from aficionados.plumbing.files import read_text

Pos = Literal["noun", "verb"]
_SENSE_TYPES: dict[str, Pos] = {"1": "noun", "2": "verb"}


class WordNet:
    """The nouns and verbs of the WordNet database in a folder. A lemma may hold spaces."""

    def __init__(self, folder: Path) -> None:
        self._classes = dict(line.split()[:2] for line in _lines(folder / "lexnames"))
        self._senses: dict[tuple[Pos, str], list[str]] = defaultdict(list)
        for line in _lines(folder / "index.sense"):
            lemma, _, sense = line.partition("%")
            if pos := _SENSE_TYPES.get(sense[0]):
                self._senses[pos, lemma].append(sense)
        self._irregular: dict[tuple[Pos, str], set[str]] = defaultdict(set)
        for pos in _SENSE_TYPES.values():
            for form, *lemmas in map(str.split, _lines(folder / f"{pos}.exc")):
                for lemma in lemmas:
                    self._irregular[pos, lemma].add(form)

    def _lookup(self, lemma: str, pos: Pos) -> list[tuple[str, str, int]]:
        """List each sense's class, synset and count in tagged text, commonest first."""
        senses = [sense.split() for sense in self._senses.get((pos, lemma.replace(" ", "_")), [])]
        senses.sort(key=lambda sense: int(sense[2]))
        return [(self._classes[key[2:4]], synset, int(count)) for key, synset, _, count in senses]

    def has(self, lemma: str, pos: Pos) -> bool:
        """Tell whether WordNet lists a lemma as this part of speech."""
        return (pos, lemma.replace(" ", "_")) in self._senses

    def lemmas(self, pos: Pos) -> list[str]:
        """List every lemma of a part of speech."""
        return [lemma.replace("_", " ") for found, lemma in self._senses if found == pos]

    def uses(self, lemma: str, pos: Pos) -> int:
        """Count a lemma's uses as this part of speech, in WordNet's sense-tagged texts."""
        return sum(count for *_, count in self._lookup(lemma, pos))

    def category(self, lemma: str, pos: Pos = "noun") -> str:
        """Return the class of most of a lemma's uses, such as `food` or `act`, or else ""."""
        weights: Counter[str] = Counter()
        for name, _, count in self._lookup(lemma, pos):
            weights[name.partition(".")[2]] += count
        return weights.most_common(1)[0][0] if weights else ""

    def are_synonyms(self, verb: str, other: str) -> bool:
        """Tell whether two verbs share a sense."""
        synsets = {synset for _, synset, _ in self._lookup(verb, "verb")}
        return any(synset in synsets for _, synset, _ in self._lookup(other, "verb"))

    def forms(self, lemma: str, pos: Pos) -> set[str]:
        """Return a lemma's inflected forms, to search for. A few are not real words."""
        after_consonant = lemma.endswith("y") and lemma[-2:-1] not in "aeiou"
        stem = lemma[:-1] + "ie" if after_consonant else lemma
        forms = {lemma, stem + "s"} | self._irregular.get((pos, lemma), set())
        if lemma.endswith(("s", "x", "z", "ch", "sh", "o")):
            forms.add(lemma + "es")
        if pos == "verb":
            forms.add(stem.removesuffix("e") + "ed")
            forms.add(self.gerund(lemma))
        return forms

    def gerund(self, verb: str) -> str:
        """Return a verb's form in -ing."""
        # WordNet lists doubled consonants (running) and the like (tying) as exceptions.
        listed = [form for form in self._irregular.get(("verb", verb), ()) if form.endswith("ing")]
        keeps_e = verb == "be" or verb.endswith(("ee", "ye", "oe"))
        return min(listed, default=(verb if keeps_e else verb.removesuffix("e")) + "ing")

    def from_gerund(self, form: str) -> str:
        """Return the commonest verb with this form in -ing (sing, not singe), or else ""."""
        stem = form.removesuffix("ing")
        guesses = (stem, stem + "e", stem[:-1], stem[:-1] + "ie")
        verbs = [verb for verb in guesses if self.has(verb, "verb") and self.gerund(verb) == form]
        return max(verbs, key=lambda verb: self.uses(verb, "verb"), default="")


def _lines(path: Path) -> list[str]:
    return read_text(path).splitlines()


@cache
def load_wordnet() -> WordNet:
    """Load WordNet once, downloading it if it is not in the cache."""
    return WordNet(nltk_corpus("wordnet"))
