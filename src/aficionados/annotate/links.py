"""Join characters whose names share no word."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise, product

from aficionados.annotate.character import (
    NEIGHBOURHOOD,
    SCENE,
    Character,
    contrast,
    near,
    never_meet,
    shared_scenes,
    two_people,
)
from aficionados.annotate.name_index import NameIndex
from aficionados.annotate.narrator import is_narrator
from aficionados.annotate.relatives import is_namesake
from aficionados.annotate.thresholds import (
    DIALOGUE_TELLS_FROM,
    DOMINANT,
    HABITUAL,
    REPEATED,
    SAME_SCENES,
)

LEADING = 50  # mentions of a leading character
PET_NAME_SCENES = 5  # in which somebody answers to a second first name, if it is theirs
ANSWERED_SHARE = 0.4  # of the times that a name is said to somebody


def join_nicknames(index: NameIndex, holders: dict[str, list[Character]]) -> None:
    """Join "Lizzy" to an Elizabeth, unless they have different surnames or meet."""
    by_start = defaultdict(list)
    for first in holders:
        by_start[first[:3]].append(first)
    for short in sorted(holders):
        options = {*index.known.full_names.get(short, ()), *by_start[short[:3]]}
        fulls = [full for full in sorted(options) if index.known.shortens(short, full)]
        for character in holders[short]:
            others = (c for full in fulls for c in holders.get(full, ()) if c is not character)
            if fits := [other for other in others if _fits(index, other, character)]:
                best = max(fits, key=lambda c: shared_scenes(c, character) * len(c) ** 0.5)
                best.absorb(character)


def _fits(index: NameIndex, full: Character, short: Character) -> bool:
    if not (full.spans and short.spans):
        return False
    mine, theirs = ({word for name in c.spans for word in name.words[1:]} for c in (full, short))
    if (mine and theirs and mine.isdisjoint(theirs)) or two_people(index.sentences, full, short):
        return False
    if is_namesake(index, full, short):
        return False
    if {full.gender, short.gender} == {"m", "f"}:
        return _gender_is_a_guess(index, short) and shared_scenes(full, short) >= DOMINANT
    answers = index.dialogue.answers(short, full)
    return shared_scenes(full, short) >= SAME_SCENES or answers >= REPEATED


def _gender_is_a_guess(index: NameIndex, character: Character) -> bool:
    """Whether only a list gives the gender of a name that is only spoken. A woman can be "Matt"."""
    spoken = len(character) >= DIALOGUE_TELLS_FROM and not index.dialogue.narrated(character)
    return spoken and all(not name.title and len(name.words) == 1 for name in character.spans)


def join_halves(index: NameIndex, cast: Sequence[Character]) -> None:
    """Join "Aunt Anne" to "Mrs. Vere" though the book never writes "Anne Vere".

    One must lack a surname and the other a first name, and each must be the other's best match.
    """

    def parts(character: Character) -> set[bool]:
        usual = (name for name, spans in character.spans.items() if len(spans) > 1)
        return {word in index.surnames for name in usual for word in name.words}

    known = [character for character in cast if len(character) >= 10]
    firsts, lasts = ([c for c in known if parts(c) == {last}] for last in (False, True))
    lasts = [c for c in lasts if max(map(c.titled, ("mr", "mrs", "miss"))) >= 5]
    matches = [
        (lift, first, last)
        for first in firsts
        for last in lasts
        if first.gender in ("", last.gender) and (lift := _alternation(index, first, last))
    ]
    taken: set[Character] = set()
    for _, first, last in sorted(matches, key=lambda match: -match[0]):
        if first not in taken and last not in taken:
            taken |= {first, last}
            first.absorb(last)


def _alternation(index: NameIndex, first: Character, last: Character) -> float:
    """How many times likelier than chance two names are to be neighbours, or 0 for two people."""
    titles = [{name.title for name in character.spans} for character in (first, last)]
    if titles[1] & index.titles.elders and ("miss" in titles[0] or len(first) > 1.5 * len(last)):
        return 0
    if ("lady" in titles[0]) != ("lady" in titles[1]) or "sir" in titles[0]:
        return 0
    rare, common = sorted((first, last), key=len)
    neighbours = near(rare, common, NEIGHBOURHOOD)
    if neighbours < 7:
        return 0
    reach = range(-NEIGHBOURHOOD, NEIGHBOURHOOD + 1)
    chance = len({p + step for p in common.positions for step in reach}) / len(index.sentences)
    lift = neighbours / len(rare.positions) / chance
    # Two people who are such close neighbours share about a quarter of those sentences.
    shared = contrast(index.sentences, rare, common) / neighbours
    inseparable = all(
        near(one, other, SCENE) >= 0.7 * len(one.positions)
        for one, other in ((rare, common), (common, rare))
    )
    usual = max(first.spans, key=lambda name: len(first.spans[name]))
    christened = any(word in index.known.first_names for word in usual.words) or bool(usual.title)
    telling = christened and lift >= (0.9 if neighbours >= 24 else 1.4 if neighbours >= 12 else 4)
    one_person = (telling and shared <= 0.06) or (inseparable and lift >= 2 and shared < 0.13)
    return lift if one_person else 0


def join_answerers(index: NameIndex, cast: Sequence[Character]) -> None:
    """Join a first name to other names, if one is said to somebody whom the other one names."""
    known = [c for c in cast if len(c) >= DIALOGUE_TELLS_FROM and not is_narrator(index, c)]
    christened = index.known.first_names.keys() | index.known.full_names.keys()
    firsts = [
        c
        for c in known
        if (index.first_names(c) & christened or _has_patronymic(index, c))
        and not index.family_names(c)
    ]
    for first, other in product(firsts, known):
        if first is other or not (first.spans and other.spans):
            continue
        if {first.gender, other.gender} == {"m", "f"}:
            continue
        if _has_patronymic(index, first) and not index.dialogue.narrated(first):
            # That is how people address somebody whom the narrator calls by a surname.
            answers = index.dialogue.answers(first, other) >= DOMINANT * len(first)
        elif first.gender not in ("", other.gender):
            continue
        elif index.first_names(other).issubset(word for name in first.spans for word in name.words):
            answers = bool(index.family_names(other)) and _answer_for_each_other(
                index, first, other
            )
        else:
            answers = _is_pet_name(index, first, other)
        if answers and never_meet(index.sentences, first, other):
            first.absorb(other)


def _has_patronymic(index: NameIndex, character: Character) -> bool:
    names = index.known.language.names
    return any(names.patronymic_gender(word) for name in character.spans for word in name.words[1:])


def _is_pet_name(index: NameIndex, pet: Character, other: Character) -> bool:
    """A second first name is mostly spoken, and the same person answers to it in many scenes."""
    if 2 * index.dialogue.narrated(pet) > len(pet):
        return False
    return _answers_in_scenes(index, pet, other, PET_NAME_SCENES)


def _answers_in_scenes(index: NameIndex, called: Character, other: Character, least: int) -> bool:
    """A bystander can seem to answer to a name in one scene, but hardly in several."""
    answered = index.dialogue.answered(called, other)
    scenes = 1 + sum(later - at > SCENE for at, later in pairwise(answered))
    usually = len(answered) >= ANSWERED_SHARE * len(index.dialogue.addresses(called))
    return usually and scenes >= least


def _answer_for_each_other(index: NameIndex, one: Character, other: Character) -> bool:
    pairs = (one, other), (other, one)
    answers = [index.dialogue.answers(*pair) for pair in pairs]
    if sum(answers) < HABITUAL:
        return False
    # Two leading characters who are near enough to be taken for each other would share a sentence.
    if all(answers) and min(len(one), len(other)) >= LEADING:
        return not contrast(index.sentences, one, other)
    return any(_answers_in_scenes(index, *pair, HABITUAL) for pair in pairs)
