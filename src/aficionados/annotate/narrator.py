"""Find a first-person narrator's names, which other people say and the narration hardly uses."""

from collections.abc import Sequence

from aficionados.annotate.character import Character, near, never_meet
from aficionados.annotate.name_index import NameIndex
from aficionados.annotate.sharing import FAR
from aficionados.annotate.thresholds import DOMINANT, REPEATED, SCENES_TELL_ABOVE

MOST_NARRATED = 0.25  # share of mentions outside quotations: in letters, or in reported speech
LEAST_REPLIES = 0.3  # share of the times that the name is said, after which "I" speaks or acts


def is_narrator(index: NameIndex, character: Character) -> bool:
    """Whether a character is mostly named in speech, and "I" is the one who answers."""
    dialogue = index.dialogue
    if not (dialogue.first_person and _mostly_spoken(index, character)):
        return False
    addresses = dialogue.addresses(character)
    replies = sum(address.to_narrator for address in addresses)
    return replies >= max(REPEATED, LEAST_REPLIES * len(addresses))


def _mostly_spoken(index: NameIndex, character: Character) -> bool:
    return index.dialogue.narrated(character) <= MOST_NARRATED * len(character)


def narrator_first(
    index: NameIndex, surname: Character, rivals: list[Character]
) -> list[Character]:
    """Keep only the narrator among the claimants to a surname, if it is only ever spoken."""
    if len(rivals) < 2 or not _mostly_spoken(index, surname):
        return rivals
    return [rival for rival in rivals if is_narrator(index, rival)] or rivals


def join_narrator(index: NameIndex, cast: Sequence[Character]) -> None:
    """Join the narrator's first name to the narrator's surname."""
    told = sorted(
        (c for c in cast if len(c) > SCENES_TELL_ABOVE and is_narrator(index, c)),
        key=len,
        reverse=True,
    )
    firsts = (c for c in told if index.first_names(c) and not index.family_names(c))
    lasts = (c for c in told if index.family_names(c) and not index.first_names(c))
    first, last = next(firsts, None), next(lasts, None)
    if first is None or last is None or {first.gender, last.gender} == {"m", "f"}:
        return
    # A book can have several narrators, each with a stretch of their own.
    rare, common = sorted((first, last), key=len)
    same_stretch = near(rare, common, FAR) >= DOMINANT * len(rare.positions)
    if same_stretch and never_meet(index.sentences, first, last):
        first.absorb(last)
