"""Chooses distractors so that a verb, taken alone, says nothing of whether it is the answer.

The answers serve as each other's distractors, and each verb is a distractor exactly
nine times for every time that it is the answer. That costs items: `see` is a common answer, but
there are few nouns that it never goes with.
"""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import maximum_flow

from aficionados.corpora.wordnet import WordNet
from aficionados.dataset.metonymy.covert_items import CovertEvent
from aficionados.dataset.metonymy.mining.usage import VerbCounts

DISTRACTORS = 9
FREQUENCY_RATIO = 10  # the most by which a distractor is commoner or rarer than the answer


def frequency(verb: str, usage: VerbCounts, wordnet: WordNet) -> int:
    return sum(usage.words[form] for form in wordnet.forms(verb, "verb"))


def add_distractors(
    items: Sequence[CovertEvent], usage: VerbCounts, wordnet: WordNet, seed: int
) -> list[CovertEvent]:
    rng = random.Random(seed)
    items = rng.sample(items, len(items))
    forms = {item.answer: wordnet.forms(item.answer, "verb") for item in items}
    counts = {verb: frequency(verb, usage, wordnet) for verb in forms}
    alike = {
        answer: [
            verb
            for verb in forms
            if counts[answer] / FREQUENCY_RATIO <= counts[verb] <= counts[answer] * FREQUENCY_RATIO
            and not wordnet.are_synonyms(verb, answer)
        ]
        for answer in forms
    }
    allowed = [
        [verb for verb in alike[item.answer] if forms[verb].isdisjoint(usage.near[item.noun])]
        for item in items
    ]
    kept = []
    for index, verbs in balance([item.answer for item in items], allowed).items():
        item = items[index]
        verbs = rng.sample([item.answer, *verbs], DISTRACTORS + 1)
        after_to = item.cut != item.event
        candidates = tuple((verb, verb if after_to else wordnet.gerund(verb)) for verb in verbs)
        kept.append(replace(item, candidates=candidates))
    return sorted(kept, key=lambda item: item.place)


def balance(answers: Sequence[str], allowed: Sequence[Sequence[str]]) -> dict[int, list[str]]:
    """The distractors of each item that can be kept, by the item's index."""
    kept = list(range(len(answers)))
    while kept:
        quotas = Counter(answers[index] for index in kept)
        options = {index: [verb for verb in allowed[index] if verb in quotas] for index in kept}
        hopeful = [index for index in kept if len(options[index]) >= DISTRACTORS]
        if hopeful != kept:
            kept = hopeful
            continue
        chosen = _assign(options, quotas)
        unplaced = Counter({verb: DISTRACTORS * count for verb, count in quotas.items()})
        unplaced.subtract(verb for verbs in chosen.values() for verb in verbs)
        if not unplaced.total():
            return chosen
        kept.remove(max(kept, key=lambda index: (unplaced[answers[index]], -len(options[index]))))
    return {}


def _assign(options: dict[int, list[str]], quotas: Counter[str]) -> dict[int, list[str]]:
    """Fill as many places as the quotas allow, as a flow from a source, by items, to verbs."""
    source, sink = 0, 1
    node = {name: number for number, name in enumerate([*options, *quotas], 2)}
    edges = [(source, node[index], DISTRACTORS) for index in options]
    edges += [(node[index], node[verb], 1) for index, verbs in options.items() for verb in verbs]
    edges += [(node[verb], sink, DISTRACTORS * count) for verb, count in quotas.items()]
    tails, heads, capacities = np.array(edges, dtype=np.int32).T
    graph = csr_array((capacities, (tails, heads)), shape=(len(node) + 2,) * 2)
    flow = maximum_flow(graph, source, sink).flow.toarray()
    return {
        index: [verb for verb in verbs if flow[node[index], node[verb]]]
        for index, verbs in options.items()
    }
