"""The cues that a sentence gives for each event."""

from collections import Counter
from functools import cached_property

import numpy as np

from aficionados.baselines.pairs.cues.evidence import WordEvidence
from aficionados.models.pairs.reading import Reading, words

ASPECT = frozenset("begin commence complete continue finish resume start".split())
LIKING = frozenset("adore appreciate enjoy hate like love prefer relish savor savour".split())
ANYTHING = "anything"
SUBJECT_WORDS = 8  # how far back from the verb the subject is sought
NEIGHBOUR_WORDS = 10
STRONG_LIFT = 2  # the logarithm beyond which a verb goes with an object no better
_PRONOUNS = frozenset("i you he she it we they".split())
_CATEGORIES = ("communication", "consumption", "creation", "perception", "possession")

Cues = dict[str, np.ndarray]


class SentenceCues:
    """Works out a sentence's cues. Each is an array with a number for every event."""

    def __init__(self, evidence: WordEvidence) -> None:
        self.evidence = evidence
        self._counts, self._senses = evidence.counts, evidence.senses

    def kind(self, reading: Reading) -> str:
        """Class the selecting word as `aspect`, `liking` or `other`.

        One finishes what one makes, but enjoys what others made, so each kind has its own weights.
        """
        word = reading.selector
        guesses = {word, self._counts.verb(word), word.removesuffix("ed")}
        return "aspect" if guesses & ASPECT else "liking" if guesses & LIKING else "other"

    def of(self, reading: Reading) -> Cues:
        """Give a sentence's cues, by name."""
        evidence, counts = self.evidence, self._counts
        nouns = self.objects(reading) or [""]
        subject = self._subject(reading)
        near = reading.within(NEIGHBOUR_WORDS)
        around = {self.noun(word) for word in words(f"{near.before} {near.thing} {near.after}")}
        others = sorted(around - {subject, *nouns})
        neighbours = (np.log1p(evidence.vector(counts.neighbours.get(w, {}))) for w in others)
        of_class = np.log(np.mean([*map(evidence.of_kind, nouns)], 0) / evidence.chance)
        # A baker bakes a cake, but drinks tea as anyone does.
        trade = evidence.defined(subject) ** 0.5 * of_class.clip(0, STRONG_LIFT)
        return {
            "object": np.log(np.mean([*map(evidence.of_object, nouns)], 0) / evidence.chance),
            "object_class": of_class,
            "object_seen": np.log1p(sum(evidence.vector(counts.objects.get(n, {})) for n in nouns)),
            "object_definition": np.max([*map(evidence.defined, nouns)], 0) ** 0.5,
            "verb_gloss": np.max([*map(evidence.exemplified, nouns)], 0),
            "selector": evidence.lift(counts.selectors.get(counts.verb(reading.selector), {})),
            "subject": evidence.lift(counts.subjects.get(subject, {})),
            "subject_definition": trade,
            "subject_creates": self.priors["creation"] * (trade * self.priors["creation"]).max(),
            "neighbours": np.log1p(sum(neighbours, np.zeros_like(trade))),
        }

    @cached_property
    def priors(self) -> Cues:
        """The cues that make an event likely to go unsaid, whatever the sentence."""
        evidence, counts = self.evidence, self._counts
        selected: Counter[str] = Counter()
        for verb in sorted(ASPECT | {"enjoy"}):
            selected.update(counts.selectors.get(verb, {}))
        classes = [self._senses.categories(e.partition(" ")[0], "verb") for e in evidence.events]
        return {
            "frequency": np.log(evidence.chance),
            # Only what lasts can be begun or enjoyed, and what lasts is often in the progressive.
            "progressive": np.log(
                (evidence.vector(counts.progressive) + 1) / (evidence.frequency + 50)
            ),
            "selected": evidence.lift(selected),
            "phrasal": np.array([float(" " in event) for event in evidence.events]),
            **{name: np.array([each.get(name, 0) for each in classes]) for name in _CATEGORIES},
        }

    def objects(self, reading: Reading) -> list[str]:
        """List the object's head nouns, each whole where WordNet has the compound: "ice cream"."""
        found, nouns = words(reading.thing), []
        for head in reading.heads:
            noun, at = self.noun(head), found.index(head)
            compound = f"{found[at - 1]} {noun}"
            nouns.append(compound if at and self._senses.shares(compound) else noun)
        return [noun for noun in nouns if self._senses.shares(noun) or noun in self._counts.objects]

    def classes(self, reading: Reading) -> dict[str, float]:
        """Give how far the object is in each of WordNet's classes. Any object is in ANYTHING."""
        found = {ANYTHING: 1.0}
        for noun in self.objects(reading):
            for name, share in self.evidence.classes(noun).items():
                found[name] = max(share, found.get(name, 0))
        return found

    def noun(self, word: str) -> str:
        """Give the singular, except of a dish with a plural name: fries are no kind of fry."""
        if self._senses.categories(word).get("food", 0) > 0.5:
            return word
        noun = self._counts.noun(word)
        plain = (word.removesuffix("s"), word.removesuffix("es"), word.replace("-", ""))
        guesses = (noun, *plain, word.split("-")[-1])
        return next((guess for guess in guesses if self._senses.shares(guess)), noun)

    def _subject(self, reading: Reading) -> str:
        """Find the nearest person or animal before the verb, unless a pronoun is nearer."""
        for word in reversed(words(reading.before)[-SUBJECT_WORDS:]):
            if word in _PRONOUNS:
                break
            classes = self._senses.categories(noun := self.noun(word))
            if classes.get("person", 0) + classes.get("animal", 0) > 0.4:
                return noun
        return ""
