"""WordNet's senses with their hypernyms, glosses and derivations, each read when first needed."""

from bisect import bisect_left
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

from aficionados.corpora.resources import nltk_corpus
from aficionados.corpora.wordnet import Pos
from aficionados.models.pairs.reading import words
from aficionados.plumbing.files import read_text

UNLIKELY = 0.2  # what remains of a sense's share if it is a name, or a person among things


class Sense(NamedTuple):
    category: str  # food, person, creation
    lemmas: list[str]
    parents: list[int]
    verbs: list[int]  # derived from it, or it from them
    definition: str


class Senses:
    """A sense goes by its offset in WordNet's file for its part of speech."""

    def __init__(self, folder: Path) -> None:
        classes = map(str.split, read_text(folder / "lexnames").splitlines())
        self._categories = {number: name.partition(".")[2] for number, name, _ in classes}
        self._index = read_text(folder / "index.sense").splitlines()
        self._data = {pos: (folder / f"data.{pos}").read_bytes() for pos in ("noun", "verb")}
        self.sense, self.shares = cache(self._sense), cache(self._shares)
        self.ancestors = cache(self._ancestors)

    def _sense(self, offset: int, pos: Pos = "noun") -> Sense:
        data = self._data[pos]
        head, _, gloss = data[offset : data.index(b"\n", offset)].decode().partition(" | ")
        fields = head.split()
        end = 4 + 2 * int(fields[3], 16)
        parents, verbs = [], []
        for at in range(end + 1, end + 1 + 4 * int(fields[end]), 4):
            if fields[at][0] == "@":
                parents.append(int(fields[at + 1]))
            elif fields[at] == "+" and fields[at + 2] == "v":
                verbs.append(int(fields[at + 1]))
        lemmas = [lemma.replace("_", " ") for lemma in fields[4:end:2]]
        return Sense(self._categories[fields[1]], lemmas, parents, verbs, gloss.partition('"')[0])

    def _shares(self, lemma: str, pos: Pos = "noun") -> dict[int, float]:
        """How a word's uses divide among its senses, by their tagged counts and their order."""
        key = f"{lemma.replace(' ', '_')}%{1 if pos == 'noun' else 2}"
        weights, at = {}, bisect_left(self._index, key)
        while at < len(self._index) and self._index[at].startswith(key):
            _, offset, rank, count = self._index[at].split()
            weight = int(count) + 2 / int(rank)
            if pos == "noun":
                sense = self.sense(int(offset))
                weight *= UNLIKELY ** ((lemma not in sense.lemmas) + (sense.category == "person"))
            weights[int(offset)] = weight
            at += 1
        total = sum(weights.values())
        return {offset: weight / total for offset, weight in weights.items()}

    def _ancestors(self, offset: int) -> dict[int, int]:
        """A noun sense and its hypernyms, each with the fewest steps that lead to it."""
        steps = {offset: 0}
        for parent in self.sense(offset).parents:
            for ancestor, further in self.ancestors(parent).items():
                steps[ancestor] = min(further + 1, steps.get(ancestor, further + 1))
        return steps

    def categories(self, lemma: str, pos: Pos = "noun") -> dict[str, float]:
        """The share of a word's uses in each of WordNet's classes."""
        found: dict[str, float] = defaultdict(float)
        for offset, share in self.shares(lemma, pos).items():
            found[self.sense(offset, pos).category] += share
        return found

    def verbs_that_mention(self, noun: str) -> set[int]:
        """The verb senses with the noun in their definition or examples."""
        data, found, at = self._data["verb"], set(), 0
        while (at := data.find(f" {noun}".encode(), at + 1)) > 0:
            start, end = data.rfind(b"\n", 0, at) + 1, data.index(b"\n", at)
            gloss = words(data[start:end].decode().partition(" | ")[2])
            if noun in gloss or f"{noun}s" in gloss:
                found.add(start)
            at = end
        return found


@cache
def load_senses() -> Senses:
    return Senses(nltk_corpus("wordnet"))
