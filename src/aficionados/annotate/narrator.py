"""The names of a first-person narrator, which other people say and the narration hardly uses."""

from collections.abc import Sequence

from aficionados.annotate.character import Character, near, never_meet
from aficionados.annotate.degrees import DOMINANT, FEW, REPEATED
from aficionados.annotate.roll import Roll
from aficionados.annotate.sharing import FAR

MOST_NARRATED = 0.25  # share of mentions outside quotations: in letters, or in reported speech
LEAST_REPLIES = 0.3  # share of the times that the name is said, after which "I" speaks or acts


def is_narrator(roll: Roll, character: Character) -> bool:
    dialogue = roll.dialogue
    if not (dialogue.first_person and _mostly_spoken(roll, character)):
        return False
    addresses = dialogue.addresses(character)
    replies = sum(address.to_narrator for address in addresses)
    return replies >= max(REPEATED, LEAST_REPLIES * len(addresses))


def _mostly_spoken(roll: Roll, character: Character) -> bool:
    return roll.dialogue.narrated(character) <= MOST_NARRATED * len(character)


def narrator_first(roll: Roll, surname: Character, rivals: list[Character]) -> list[Character]:
    """Of a family, the narrator has the best claim to a surname that is only ever spoken."""
    if len(rivals) < 2 or not _mostly_spoken(roll, surname):
        return rivals
    return [rival for rival in rivals if is_narrator(roll, rival)] or rivals


def join_narrator(roll: Roll, cast: Sequence[Character]) -> None:
    """Join the narrator's first name to the narrator's surname."""
    told = sorted((c for c in cast if len(c) > FEW and is_narrator(roll, c)), key=len, reverse=True)
    firsts = (c for c in told if roll.first_names(c) and not roll.family_names(c))
    lasts = (c for c in told if roll.family_names(c) and not roll.first_names(c))
    first, last = next(firsts, None), next(lasts, None)
    if first is None or last is None or {first.gender, last.gender} == {"m", "f"}:
        return
    # A book can have several narrators, each with a stretch of their own.
    rare, common = sorted((first, last), key=len)
    same_stretch = near(rare, common, FAR) >= DOMINANT * len(rare.positions)
    if same_stretch and never_meet(roll.sentences, first, last):
        first.absorb(last)
