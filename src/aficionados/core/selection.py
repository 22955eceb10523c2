"""What a protocol shows a model of one work."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence, Sized
from dataclasses import dataclass

import numpy as np

from aficionados.core.context import MASK, Context
from aficionados.core.protocols import Protocol
from aficionados.core.records import CATEGORIES, Category, Entity, Sentence, Work

# The two parts that each test compares.
PARTS = {"doppelganger": ("first_half", "second_half"), "quality": ("first_half", "wikipedia")}
SOMEONE = "someone"

Key = tuple[str, str]  # category and label


@dataclass(frozen=True)
class Matching:
    """One work's entities of one category, with their contexts in each of two parts."""

    task: str
    work_id: int
    category: Category
    labels: list[str]
    a: list[list[Context]]
    b: list[list[Context]]

    @property
    def sizes(self) -> tuple[list[int], list[int]]:
        return list(map(len, self.a)), list(map(len, self.b))


class Selector:
    """The one place where a work's items are chosen. It makes each context only once."""

    def __init__(self, work: Work) -> None:
        self.work = work
        self.sentences = work.novel + work.wikipedia
        numbers = defaultdict(list)
        for number, sentence in enumerate(self.sentences):
            for key in {(mention.category, mention.label) for mention in sentence.mentions}:
                numbers[key].append(number)
        self._numbers: dict[Key, np.ndarray] = {k: np.array(n) for k, n in numbers.items()}
        self._made: dict[tuple[Key, bool], dict[int, Context]] = defaultdict(dict)

    def matchings(self, protocol: Protocol, tasks: Iterable[str] = PARTS) -> list[Matching]:
        """The work's tests. Each has at least two entities, all present in both parts."""
        info, found = self.work.info, []
        for task in tasks if protocol.uses(info) else ():
            a, b = (self.mentions(part, protocol) for part in PARTS[task])
            chosen = choose(self.work.entities, a, b, protocol)
            for category, entities in zip(CATEGORIES, chosen, strict=True):
                keys = [(category, entity.label) for entity in entities]
                if len(keys) >= 2:
                    sides = ([self.contexts(k, part[k], protocol) for k in keys] for part in (a, b))
                    labels = [entity.label for entity in entities]
                    found.append(Matching(task, info.work_id, category, labels, *sides))
        return found

    def mentions(self, part: str, protocol: Protocol) -> dict[Key, np.ndarray]:
        """For each entity, the numbers of its sentences in a half, the `novel` or the page."""
        within = np.zeros(len(self.sentences), dtype=bool)
        if part == "wikipedia":
            within[len(self.work.novel) :] = protocol.uses_page(self.work.info)
        elif part == "novel":
            within[: len(self.work.novel)] = True
        else:
            within[halves(self.work, protocol.split_seed)[part == "second_half"]] = True
        return {key: numbers[within[numbers]] for key, numbers in self._numbers.items()}

    def contexts(self, key: Key, numbers: np.ndarray, protocol: Protocol) -> list[Context]:
        """What a model is shown of these sentences."""
        hide, picked = protocol.rules.hides_names, pick(numbers.tolist(), protocol)
        made = self._made[key, hide]
        made |= {n: mask(self.sentences[n], key, hide) for n in picked if n not in made}
        return [made[number] for number in picked]


def matchings(work: Work, protocol: Protocol, tasks: Iterable[str] = PARTS) -> list[Matching]:
    return Selector(work).matchings(protocol, tasks)


def halves(work: Work, seed: int | None) -> tuple[np.ndarray, np.ndarray]:
    """The numbers of the sentences in each half: cut at the middle one, or drawn at random."""
    order, middle = np.arange(len(work.novel)), len(work.novel) // 2
    if seed is not None:
        # RandomState's streams are fixed for ever, as items must be. Generator's are not.
        order = np.random.RandomState([seed % 2**32, work.info.work_id]).permutation(order)
    return np.sort(order[:middle]), np.sort(order[middle:])


def mask(sentence: Sentence, key: Key, hide_names: bool) -> Context:
    """Mask every mention of one entity, with the span on the first."""
    text, done, start = "", 0, -1
    for mention in sentence.mentions:
        is_target = (mention.category, mention.label) == key
        if is_target or (hide_names and mention.category != "common"):
            text += sentence.text[done : mention.start]
            if is_target and start < 0:
                start = len(text)
            text += MASK if is_target else SOMEONE
            done = mention.end
    return Context(text + sentence.text[done:], start, start + len(MASK), masked=True)


def pick(sentences: Sequence[int], protocol: Protocol) -> Sequence[int]:
    """The numbers of those of an entity's sentences in one part that a model is shown."""
    limit = protocol.contexts
    if limit is None or len(sentences) <= limit:
        return sentences
    if not protocol.rules.spreads_contexts:
        return sentences[:limit]
    return [sentences[(2 * i + 1) * len(sentences) // (2 * limit)] for i in range(limit)]


def choose(
    entities: list[Entity], a: Mapping[Key, Sized], b: Mapping[Key, Sized], protocol: Protocol
) -> tuple[list[Entity], list[Entity]]:
    """The characters and nouns to test."""
    least = (protocol.contexts or 1) if protocol.balanced else 1

    def present(listed: list[Entity]) -> list[Entity]:
        return [
            e for e in listed if all(len(p.get((e.category, e.label), ())) >= least for p in (a, b))
        ]

    threshold = protocol.rules.least_mentions
    characters = [e for e in entities if e.category == "proper" and e.mentions >= threshold]
    nouns = [e for e in entities if e.category == "common"]
    if not protocol.rules.equalises_first or protocol.balanced:
        characters, nouns = present(characters), present(nouns)
    if protocol.balanced:
        characters = characters[: len(nouns)]
    if protocol.nouns == "matched":
        nouns = _match_frequency(characters, nouns)
    return present(characters), present(nouns[: len(characters)])


def _match_frequency(characters: list[Entity], nouns: list[Entity]) -> list[Entity]:
    free, matched = list(nouns), []
    for character in characters[: len(nouns)]:
        gaps = [abs(math.log(max(noun.mentions, 1) / character.mentions)) for noun in free]
        matched.append(free.pop(gaps.index(min(gaps))))
    return matched
