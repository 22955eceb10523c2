"""Looks up WordNet's senses, with their hypernyms, glosses and derivations."""

import re
from collections import defaultdict
from functools import cache
from typing import NamedTuple

from aficionados.corpora.wordnet import Pos, WordNet, load_wordnet

UNLIKELY = 0.2  # what remains of a sense's share if it is a name, or a person among things
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")


class Sense(NamedTuple):
    """One sense of a noun or a verb.

    Attributes:
        category: Its class, such as `food`, `person` or `creation`.
        lemmas: The words that have this sense.
        parents: The offsets of its hypernyms.
        verbs: The offsets of the verb senses that derive from it, or that it derives from.
        definition: Its gloss, without the examples.
    """

    category: str
    lemmas: list[str]
    parents: list[int]
    verbs: list[int]
    definition: str


class Senses:
    """Reads each sense when it is first needed, by its offset in WordNet's data file.

    Attributes:
        sense: Gives the `Sense` at an offset.
        shares: Gives the share of a lemma's uses that each of its senses has.
        ancestors: Gives a noun sense and its hypernyms, each with the fewest steps to it.
    """

    def __init__(self, wordnet: WordNet) -> None:
        self._wordnet, folder = wordnet, wordnet.folder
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
        return Sense(
            self._wordnet.categories[fields[1]], lemmas, parents, verbs, gloss.partition('"')[0]
        )

    def _shares(self, lemma: str, pos: Pos = "noun") -> dict[int, float]:
        """Divide a word's uses among its senses, by their tagged counts and their order."""
        weights = {}
        for _, offset, rank, uses in self._wordnet.entries(lemma, pos):
            weight = uses + 2 / rank
            if pos == "noun":
                sense = self.sense(offset)
                weight *= UNLIKELY ** ((lemma not in sense.lemmas) + (sense.category == "person"))
            weights[offset] = weight
        total = sum(weights.values())
        return {offset: weight / total for offset, weight in weights.items()}

    def _ancestors(self, offset: int) -> dict[int, int]:
        """Find a noun sense and its hypernyms, each with the fewest steps that lead to it."""
        steps = {offset: 0}
        for parent in self.sense(offset).parents:
            for ancestor, further in self.ancestors(parent).items():
                steps[ancestor] = min(further + 1, steps.get(ancestor, further + 1))
        return steps

    def categories(self, lemma: str, pos: Pos = "noun") -> dict[str, float]:
        """Give the share of a word's uses that is in each of WordNet's classes."""
        found: dict[str, float] = defaultdict(float)
        for offset, share in self.shares(lemma, pos).items():
            found[self.sense(offset, pos).category] += share
        return found

    def verbs_that_mention(self, noun: str) -> set[int]:
        """Find the verb senses that have the noun in their definition or examples."""
        data, found, at = self._data["verb"], set(), 0
        while (at := data.find(f" {noun}".encode(), at + 1)) > 0:
            start, end = data.rfind(b"\n", 0, at) + 1, data.index(b"\n", at)
            gloss = _WORD.findall(data[start:end].decode().partition(" | ")[2].lower())
            if noun in gloss or f"{noun}s" in gloss:
                found.add(start)
            at = end
        return found


@cache
def load_senses() -> Senses:
    """Load the senses once, downloading WordNet if it is not in the cache."""
    return Senses(load_wordnet())
