"""The Doppelgänger tests of one work under many protocols, with each context made only once."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from aficionados.dataset.context import Context
from aficionados.dataset.protocols import Protocol
from aficionados.dataset.records import CATEGORIES, Category, Work
from aficionados.dataset.selection import Key, choose, halves, mask, pick

Groups = list[np.ndarray]  # for each entity, the numbers of its contexts


@dataclass(frozen=True)
class Plan:
    """What `contexts.matchings` gives, with numbers in place of the contexts."""

    protocol: Protocol
    category: Category
    labels: list[str]
    parts: list[Groups]


def plan(work: Work, protocols: Sequence[Protocol]) -> tuple[list[Plan], list[Context]]:
    """Every test that the protocols make of a work, and the contexts that their numbers mean."""
    found = defaultdict(list)
    for number, sentence in enumerate(work.novel):
        for key in {(m.category, m.label) for m in sentence.mentions}:
            found[key].append(number)
    sentences: dict[Key, np.ndarray] = {key: np.array(rows) for key, rows in found.items()}
    keys = list(sentences)
    place = {key: number for number, key in enumerate(keys)}
    # A context's code is its place in the grid of (names hidden, entity, sentence).
    grid = (2, len(keys), len(work.novel))

    def coded(protocol: Protocol) -> Iterator[Plan]:
        in_first = np.zeros(len(work.novel), dtype=bool)
        in_first[halves(work, protocol.split_seed)[0]] = True
        parts = [
            {key: rows[inside[rows]] for key, rows in sentences.items()}
            for inside in (in_first, ~in_first)
        ]
        hidden = protocol.name == "standard"
        chosen = choose(work.entities, parts[0], parts[1], protocol)
        for category, entities in zip(CATEGORIES, chosen, strict=True):
            tested = [(category, entity.label) for entity in entities]
            if len(tested) >= 2:
                starts = {key: (hidden * grid[1] + place[key]) * grid[2] for key in tested}
                codes = [
                    [np.add(pick(part[key], protocol), starts[key]) for key in tested]
                    for part in parts
                ]
                yield Plan(protocol, category, [label for _, label in tested], codes)

    plans = [test for protocol in protocols for test in coded(protocol)]
    if not plans:
        return [], []
    used = np.unique(np.concatenate([g for test in plans for part in test.parts for g in part]))
    contexts = [
        mask(work.novel[sentence], keys[key], bool(hidden))
        for hidden, key, sentence in zip(*np.unravel_index(used, grid), strict=True)
    ]
    numbered = [
        replace(test, parts=[[used.searchsorted(group) for group in part] for part in test.parts])
        for test in plans
    ]
    return numbered, contexts
