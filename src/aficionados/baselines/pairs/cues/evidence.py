"""What the counts and WordNet say of one word, as a number for every event at once."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache

import numpy as np

from aficionados.baselines.pairs.table import EventCounts
from aficionados.corpora.senses import Senses
from aficionados.models.pairs.reading import words

CLASS_SMOOTHING = 30  # occurrences that a class of nouns borrows from its hypernyms
NOUN_SMOOTHING = 30  # and that a noun borrows from its classes
WORD_SMOOTHING = 300  # and that a selecting word or a subject borrows from all events
RAREST_MEMBER = 3  # times as an object, for a noun to speak for its classes
MAIN_SENSE = 0.25  # the least share of a noun's uses, for the same
SMALLEST_CLASS = 4  # such nouns, for a class to have weights of its own
DECAY = 0.7  # of a definition's weight, with each step up to a hypernym
FURTHEST = 4  # such steps


class WordEvidence:
    """Looks up a word's evidence for each event, as an array.

    Attributes:
        events: The event at each place of an array. The last stands for any that was never counted.
        place: Each event's place.
        frequency: Each event's count, plus one.
        chance: Each event's probability with an unknown object.
        defined: Gives the weight of the verbs that define a noun or its hypernyms.
        exemplified: Gives the weight of the verbs whose own glosses mention a noun.
    """

    def __init__(self, counts: EventCounts, senses: Senses) -> None:
        self.counts, self.senses = counts, senses
        self.events = [*counts.events, ""]
        self.place = {event: at for at, event in enumerate(self.events)}
        self.frequency = self.vector(counts.events) + 1
        self._with_objects = np.ones(len(self.events))
        self._members: dict[int, list[tuple[str, float]]] = defaultdict(list)
        self._rows = {}
        for noun, row in counts.objects.items():
            if (total := sum(row.values())) >= RAREST_MEMBER:
                places, times = [self.place[event] for event in row], list(row.values())
                self._rows[noun] = np.array(places), np.array(times)
                self._with_objects[places] += times
                self._enrol(noun, total)
        self.chance = self._with_objects / self._with_objects.sum()
        self._of_class = cache(self._pooled)
        self.defined, self.exemplified = cache(self._defined), cache(self._exemplified)

    def _enrol(self, noun: str, total: int) -> None:
        for sense, share in self.senses.shares(noun).items():
            if share >= MAIN_SENSE:
                for ancestor in self.senses.ancestors(sense):
                    # The root keeps one common noun from speaking for its whole class.
                    self._members[ancestor].append((noun, share * (RAREST_MEMBER / total) ** 0.5))

    def vector(self, row: Mapping[str, float]) -> np.ndarray:
        """Turn numbers by event into an array."""
        found = np.zeros(len(self.events))
        for event, number in row.items():
            if event in self.place:
                found[self.place[event]] = number
        return found

    def _pooled(self, sense: int) -> np.ndarray:
        parents = [self._of_class(parent) for parent in self.senses.sense(sense).parents]
        pooled = CLASS_SMOOTHING * np.mean(parents or [self.chance], axis=0)
        for noun, weight in self._members.get(sense, ()):
            places, times = self._rows[noun]
            pooled[places] += weight * times
        return pooled / pooled.sum()

    def of_kind(self, noun: str) -> np.ndarray:
        """Estimate P(event | the noun's classes): a latte is drunk because other coffee is."""
        shares = self.senses.shares(noun).items()
        return np.sum([share * self._of_class(s) for s, share in shares] or [self.chance], axis=0)

    def classes(self, noun: str) -> dict[str, float]:
        """Give the share of a noun's uses in each sizeable class, such as "beverage 7881800"."""
        found: dict[str, float] = defaultdict(float)
        for sense, share in self.senses.shares(noun).items():
            for ancestor in self.senses.ancestors(sense):
                if len(self._members.get(ancestor, ())) >= SMALLEST_CLASS:
                    found[f"{self.senses.sense(ancestor).lemmas[0]} {ancestor}"] += share
        return found

    def of_object(self, noun: str) -> np.ndarray:
        """Estimate P(event | object), backed off to the object's classes."""
        found = self.vector(self.counts.objects.get(noun, {})) + NOUN_SMOOTHING * self.of_kind(noun)
        return found / found.sum()

    def lift(self, row: Mapping[str, float]) -> np.ndarray:
        """Give the logarithm of how much commoner each event is in these counts than in all."""
        overall = self.frequency / self.frequency.sum()
        found = self.vector(row) + WORD_SMOOTHING * overall
        return np.log(found / found.sum() / overall)

    def _defined(self, noun: str) -> np.ndarray:
        """Weight the verbs that define the noun or its hypernyms, or derive from them."""
        total = np.zeros(len(self.events))
        for offset, share in self.senses.shares(noun).items():
            found = np.zeros(len(self.events))
            for ancestor, steps in self.senses.ancestors(offset).items():
                sense = self.senses.sense(ancestor)
                if steps <= FURTHEST and sense.category != "Tops":
                    verbs = {self.counts.verb(word): 1.0 for word in words(sense.definition)}
                    for derived in sense.verbs:
                        verbs = self._words_for(derived) | verbs
                    found = np.maximum(found, DECAY**steps * self.vector(verbs))
            total += share * found
        return total

    def _exemplified(self, noun: str) -> np.ndarray:
        """Weight the verbs whose own glosses mention the noun: "watch a basketball game"."""
        found: dict[str, float] = defaultdict(float)
        for offset in sorted(self.senses.verbs_that_mention(noun)):
            for verb, weight in self._words_for(offset).items():
                found[verb] += weight
        return np.log1p(self.vector(found))

    def _words_for(self, sense: int) -> dict[str, float]:
        """Give the verbs for a sense, weighted down if they mostly mean something else."""
        verbs = self.senses.sense(sense, "verb").lemmas
        return {verb: self.senses.shares(verb, "verb").get(sense, 0) ** 0.5 for verb in verbs}
