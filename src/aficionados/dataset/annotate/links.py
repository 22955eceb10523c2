"""Joining characters whose names share no word."""

from collections import defaultdict
from collections.abc import Sequence

from aficionados.dataset.annotate import words as closed
from aficionados.dataset.annotate.character import (
    NEIGHBOURHOOD,
    SCENE,
    Character,
    contrast,
    near,
    shared_scenes,
    two_people,
)
from aficionados.dataset.annotate.lexicon import lexicon
from aficionados.dataset.annotate.tagging import Tagged


def join_nicknames(sentences: Sequence[Tagged], holders: dict[str, list[Character]]) -> None:
    """Join "Lizzy" to an Elizabeth, unless they have different surnames or meet."""
    by_start = defaultdict(list)
    for first in holders:
        by_start[first[:3]].append(first)
    for short in sorted(holders):
        options = {*lexicon().full_names.get(short, ()), *by_start[short[:3]]}
        fulls = [full for full in sorted(options) if lexicon().shortens(short, full)]
        for character in holders[short]:
            others = (c for full in fulls for c in holders.get(full, ()) if c is not character)
            if fits := [other for other in others if _fits(sentences, other, character)]:
                best = max(fits, key=lambda c: shared_scenes(c, character) * len(c) ** 0.5)
                best.absorb(character)


def _fits(sentences: Sequence[Tagged], one: Character, other: Character) -> bool:
    mine, theirs = ({word for name in c.spans for word in name.words[1:]} for c in (one, other))
    return (
        bool(one.spans and other.spans)
        and {one.gender, other.gender} != {"m", "f"}
        and not (mine and theirs and mine.isdisjoint(theirs))
        and shared_scenes(one, other) >= 0.4
        and not two_people(sentences, one, other)
    )


def join_halves(sentences: Sequence[Tagged], cast: Sequence[Character], surnames: set[str]) -> None:
    """Join "Aunt Anne" to "Mrs. Vere" though the book never writes "Anne Vere".

    One must lack a surname and the other a first name, and each must be the other's best match.
    """

    def parts(character: Character) -> set[bool]:
        usual = (name for name, spans in character.spans.items() if len(spans) > 1)
        return {word in surnames for name in usual for word in name.words}

    known = [character for character in cast if len(character) >= 10]
    firsts, lasts = ([c for c in known if parts(c) == {last}] for last in (False, True))
    lasts = [c for c in lasts if max(map(c.titled, ("mr", "mrs", "miss"))) >= 5]
    matches = [
        (lift, first, last)
        for first in firsts
        for last in lasts
        if first.gender in ("", last.gender) and (lift := _alternation(sentences, first, last))
    ]
    taken: set[Character] = set()
    for _, first, last in sorted(matches, key=lambda match: -match[0]):
        if first not in taken and last not in taken:
            taken |= {first, last}
            first.absorb(last)


def _alternation(sentences: Sequence[Tagged], first: Character, last: Character) -> float:
    """How many times likelier than chance two names are to be neighbours, or 0 for two people."""
    titles = [{name.title for name in character.spans} for character in (first, last)]
    if titles[1] & closed.ELDERS and ("miss" in titles[0] or len(first) > 1.5 * len(last)):
        return 0
    if ("lady" in titles[0]) != ("lady" in titles[1]) or "sir" in titles[0]:
        return 0
    rare, common = sorted((first, last), key=len)
    neighbours = near(rare, common, NEIGHBOURHOOD)
    if neighbours < 7:
        return 0
    reach = range(-NEIGHBOURHOOD, NEIGHBOURHOOD + 1)
    chance = len({p + step for p in common.positions for step in reach}) / len(sentences)
    lift = neighbours / len(rare.positions) / chance
    # Two people who are such close neighbours share about a quarter of those sentences.
    shared = contrast(sentences, rare, common) / neighbours
    inseparable = all(
        near(one, other, SCENE) >= 0.7 * len(one.positions)
        for one, other in ((rare, common), (common, rare))
    )
    usual = max(first.spans, key=lambda name: len(first.spans[name]))
    christened = any(word in lexicon().first_names for word in usual.words) or bool(usual.title)
    telling = christened and lift >= (0.9 if neighbours >= 24 else 1.4 if neighbours >= 12 else 4)
    return lift * ((telling and shared <= 0.06) or (inseparable and lift >= 2 and shared < 0.13))
