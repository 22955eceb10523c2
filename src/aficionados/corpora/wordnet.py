"""Looks up English nouns and verbs in WordNet: their classes, synonyms and inflections.

This reads WordNet's sense index, which loads in a tenth of the time that NLTK's reader takes.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from aficionados.corpora.resources import nltk_corpus
from aficionados.plumbing.files import read_text

Pos = Literal["noun", "verb"]
_POS_MARKS: dict[Pos, str] = {"noun": "%1", "verb": "%2"}  # follow the lemma in the sense index


class SenseEntry(NamedTuple):
    """One sense of one lemma, as the sense index lists it."""

    category: str  # such as food or act
    offset: int  # of the sense in the data file; synonyms share it
    rank: int  # from 1, for the lemma's commonest sense
    uses: int  # in WordNet's sense-tagged texts


class WordNet:
    """The nouns and verbs of the WordNet database in a folder. A lemma may hold spaces.

    Attributes:
        folder: The database's folder.
        categories: The names of the senses' classes, by their two-digit numbers.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        classes = map(str.split, _lines(folder / "lexnames"))
        self.categories = {number: name.partition(".")[2] for number, name, _ in classes}
        self._index = _lines(folder / "index.sense")  # sorted
        self._irregular: dict[tuple[Pos, str], set[str]] = defaultdict(set)
        for pos in _POS_MARKS:
            for form, *lemmas in map(str.split, _lines(folder / f"{pos}.exc")):
                for lemma in lemmas:
                    self._irregular[pos, lemma].add(form)

    def entries(self, lemma: str, pos: Pos) -> list[SenseEntry]:
        """List a lemma's senses as this part of speech, in the order of the sense index."""
        key = lemma.replace(" ", "_") + _POS_MARKS[pos]
        lines = self._index[
            bisect_left(self._index, f"{key}:") : bisect_left(self._index, f"{key};")
        ]
        return [
            SenseEntry(self.categories[name.split(":")[-4]], *map(int, numbers))
            for name, *numbers in map(str.split, lines)
        ]

    def has(self, lemma: str, pos: Pos) -> bool:
        """Tell whether WordNet lists a lemma as this part of speech."""
        return bool(self.entries(lemma, pos))

    def lemmas(self, pos: Pos) -> list[str]:
        """List every lemma of a part of speech."""
        split = (line.partition(_POS_MARKS[pos]) for line in self._index)
        return list(dict.fromkeys(lemma.replace("_", " ") for lemma, mark, _ in split if mark))

    def uses(self, lemma: str, pos: Pos) -> int:
        """Count a lemma's uses as this part of speech, in WordNet's sense-tagged texts."""
        return sum(entry.uses for entry in self.entries(lemma, pos))

    def category(self, lemma: str, pos: Pos = "noun") -> str:
        """Return the class of most of a lemma's uses, such as `food` or `act`, or else ""."""
        weights: Counter[str] = Counter()
        for entry in sorted(self.entries(lemma, pos), key=lambda entry: entry.rank):
            weights[entry.category] += entry.uses
        return weights.most_common(1)[0][0] if weights else ""

    def are_synonyms(self, verb: str, other: str) -> bool:
        """Tell whether two verbs share a sense."""
        senses = {entry.offset for entry in self.entries(verb, "verb")}
        return any(entry.offset in senses for entry in self.entries(other, "verb"))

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
