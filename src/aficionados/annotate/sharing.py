"""Divide a name among several characters who could bear it."""

from collections import Counter, defaultdict
from math import sqrt

from aficionados.annotate.character import NEIGHBOURHOOD, SCENE, Character
from aficionados.annotate.names import Name, Span
from aficionados.annotate.thresholds import DOMINANT, FAR_MORE

DOMINANT_FOR_TITLE = 0.9  # more is asked of "the Colonel", who can be anyone of that rank
CLOSE, REACH, FAR = 5, 4 * SCENE, 10 * SCENE  # sentences from a shared name to a claimant


def share_out(
    name: Name, spans: list[Span], rivals: list[Character]
) -> dict[Character, list[Span]]:
    """Give a name to one of several characters, or each span to the one in its scene."""
    largest = max(rivals, key=len)
    if len(rivals) == 1 or len(name.words) > 1:
        return {largest: spans}
    weights = {character: sqrt(len(character)) for character in rivals}
    votes: Counter[Character] = Counter()
    local = defaultdict(list)
    reach = REACH if name.words else NEIGHBOURHOOD
    for span in spans:
        # Far from every rival, the best known one is the likeliest.
        pull = {c: w / (CLOSE + min(c.distance(span.sentence), FAR)) for c, w in weights.items()}
        best = max(pull, key=pull.__getitem__)
        votes[best] += 1
        if pull[best] >= DOMINANT * sum(pull.values()) and best.distance(span.sentence) <= reach:
            local[best].append(span)
    leader, won = votes.most_common(1)[0]
    settled = won >= (DOMINANT if name.words else DOMINANT_FOR_TITLE) * len(spans)
    barely_named = len(spans) > FAR_MORE * sum(map(len, rivals))
    return {leader: spans} if settled or barely_named else local
