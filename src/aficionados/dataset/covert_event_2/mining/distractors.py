"""Offers verbs to be read, and chooses each item's distractors from those that passed.

Some distractors go with the noun, so that the noun alone does not give the answer away. The rest
are other items' answers, each used in proportion to how often it is the answer, so that the verb
alone does not.
"""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from aficionados.corpora.wordnet import WordNet
from aficionados.dataset.covert_event_2.items import RivalledEvent
from aficionados.dataset.covert_event_2.mining.objects import ObjectCounts

DISTRACTORS = 9
WITH_THE_NOUN = 3  # of them, if so many verbs go with it
OFFERED = 14
OFFERED_WITH_THE_NOUN = 5
LEAST_USES = 2  # for a verb to go with a noun
ANSWER_WEIGHT = 3  # among a noun's verbs, the preference for one that is some item's answer

_GETTING = "get obtain procure gain acquire receive fetch"
# Verbs that so often name one event that none is offered against another.
_ALIKE = [
    frozenset(verbs.split())
    for verbs in (
        f"{_GETTING} take accept find buy purchase hire win earn claim collect gather",
        f"{_GETTING} see behold watch witness meet find",
        f"{_GETTING} hear know learn",
        "say utter speak tell pronounce express relate recount narrate mutter whisper recite",
        "make do perform execute prepare build construct compose commit",
        "give deliver grant offer render",
        "take eat drink sip swallow taste devour",
        "read peruse",
        "climb ascend mount",
    )
]


def draw(item: RivalledEvent, verb: str = "") -> float:
    """Give a number from 0 to 1 that looks random, and is the same in every version of Python."""
    return int.from_bytes(hashlib.sha256(f"{item.item_id} {verb}".encode()).digest()[:4]) / 2**32


def offer(items: Sequence[RivalledEvent], objects: ObjectCounts) -> dict[str, list[str]]:
    """Choose the verbs to be read as each item's distractors, its noun's other answers first."""
    answers = Counter(item.answer for item in items)
    same_noun: dict[str, Counter[str]] = defaultdict(Counter)
    for item in items:
        same_noun[item.noun][item.answer] += 1
    used: Counter[str] = Counter()
    offered = {}
    for item in sorted(items, key=draw):
        barred = {item.answer, item.verb}.union(*(v for v in _ALIKE if item.answer in v))
        possible = [*sorted(same_noun[item.noun]), *_going_with(item, objects, answers)]
        own = [verb for verb in dict.fromkeys(possible) if verb not in barred]
        first = own[:OFFERED_WITH_THE_NOUN]
        offered[item.item_id] = _fill(item, first, answers.keys() - barred, OFFERED, answers, used)
    return offered


def add_distractors(
    items: Sequence[RivalledEvent],
    passed: Mapping[str, Sequence[str]],
    objects: ObjectCounts,
    wordnet: WordNet,
) -> list[RivalledEvent]:
    """Give each item its ten candidates.

    Every item must have at least `DISTRACTORS` verbs in `passed`, with its rivals among them.
    """
    answers = Counter(item.answer for item in items)
    used: Counter[str] = Counter()
    done = []
    for item in sorted(items, key=draw):
        allowed = passed[item.item_id]
        own = dict.fromkeys([*item.rivals, *_going_with(item, objects, answers)])
        first = [verb for verb in own if verb in allowed][:WITH_THE_NOUN]
        verbs = [item.answer, *_fill(item, first, allowed, DISTRACTORS, answers, used)]
        # Not the draw that chose them, which would tend to put the answer last.
        verbs.sort(key=lambda verb: draw(item, f"place of {verb}"))
        gerund = item.rest - item.event - 1 != len(item.answer)
        candidates = tuple((verb, wordnet.gerund(verb) if gerund else verb) for verb in verbs)
        done.append(replace(item, candidates=candidates))
    return sorted(done, key=lambda item: item.place)


def _going_with(item: RivalledEvent, objects: ObjectCounts, answers: Counter[str]) -> list[str]:
    weights = {
        verb: uses * (ANSWER_WEIGHT if answers[verb] else 1)
        for verb, uses in objects.verbs_of(item.noun).items()
        if uses >= LEAST_USES
    }
    return sorted(weights, key=lambda verb: (-weights[verb], verb))


def _fill(
    item: RivalledEvent,
    first: list[str],
    pool: Iterable[str],
    size: int,
    answers: Counter[str],
    used: Counter[str],
) -> list[str]:
    """Add to `first` the verbs that lag furthest behind their share, and count all as `used`."""

    def lag(verb: str) -> tuple[bool, float, str]:
        share = (used[verb] + DISTRACTORS * draw(item, verb)) / (answers[verb] or 1)
        return not answers[verb], share, verb

    verbs = [*first, *sorted(set(pool) - set(first), key=lag)][:size]
    used.update(verbs)
    return verbs
