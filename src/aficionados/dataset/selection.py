"""What a protocol shows a model of one work."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence, Sized
from dataclasses import dataclass
from functools import cache
from typing import TypeVar

import numpy as np

from aficionados.dataset.context import MASK, Context
from aficionados.dataset.protocols import Protocol
from aficionados.dataset.records import CATEGORIES, Category, Entity, Sentence, Work

NOVEL_TASKS = ("doppelganger", "quality")
PARTS = {"doppelganger": ("first_half", "second_half"), "quality": ("first_half", "wikipedia")}
SOMEONE = "someone"

Key = tuple[str, str]  # category and label
Part = dict[Key, list[Sentence]]
T = TypeVar("T")


@dataclass(frozen=True)
class Matching:
    """One work's entities of one category, with their contexts in each of two parts."""

    task: str
    work_id: int
    category: Category
    labels: list[str]
    a: list[list[Context]]
    b: list[list[Context]]


def matchings(work: Work, protocol: Protocol, tasks: Sequence[str] = NOVEL_TASKS) -> list[Matching]:
    """The tests that a work yields. Each has at least two entities, all present in both parts."""
    if not protocol.uses(work.info):
        return []
    first, second = split(work, protocol.split_seed)
    parts = {
        "first_half": _index(first),
        "second_half": _index(second),
        "wikipedia": _index(work.wikipedia if protocol.uses_page(work.info) else []),
    }

    @cache
    def contexts(part: str, key: Key) -> list[Context]:
        hide = protocol.name == "standard"
        return [mask(sentence, key, hide) for sentence in pick(parts[part][key], protocol)]

    found = []
    for task in tasks:
        a, b = PARTS[task]
        chosen = choose(work.entities, parts[a], parts[b], protocol)
        for category, entities in zip(CATEGORIES, chosen, strict=True):
            labels = [entity.label for entity in entities]
            if len(labels) >= 2:
                sides = ([contexts(part, (category, x)) for x in labels] for part in (a, b))
                found.append(Matching(task, work.info.work_id, category, labels, *sides))
    return found


def split(work: Work, seed: int | None) -> tuple[list[Sentence], list[Sentence]]:
    """Halve the novel at its middle sentence, or at random. Each half stays in order."""
    first, second = (half.tolist() for half in halves(work, seed))
    return [work.novel[i] for i in first], [work.novel[i] for i in second]


def halves(work: Work, seed: int | None) -> tuple[np.ndarray, np.ndarray]:
    """The numbers of the sentences in each half."""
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


def _index(sentences: list[Sentence]) -> Part:
    part: Part = defaultdict(list)
    for sentence in sentences:
        for key in {(mention.category, mention.label) for mention in sentence.mentions}:
            part[key].append(sentence)
    return part


def pick(sentences: Sequence[T], protocol: Protocol) -> Sequence[T]:
    """Those of an entity's sentences in one part, or of their numbers, that a model is shown."""
    limit = protocol.contexts
    if limit is None or len(sentences) <= limit:
        return sentences
    if protocol.name == "paper":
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

    threshold = 10 if protocol.name == "paper" else 11
    characters = [e for e in entities if e.category == "proper" and e.mentions >= threshold]
    nouns = [e for e in entities if e.category == "common"]
    # The paper's code equalises the two lists before it filters them; ours do so afterwards.
    if protocol.name != "paper" or protocol.balanced:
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
