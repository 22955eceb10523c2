"""Telling apart relatives, whose names agree in every word: "George Vere" and "Mr. Vere"."""

from collections import Counter

from aficionados.annotate import words as closed
from aficionados.annotate.character import SCENE, Character, near, never_meet, shared_scenes
from aficionados.annotate.degrees import (
    CLEARLY_MORE,
    FAR_MORE,
    FEW,
    HABITUAL,
    MANY,
    REPEATED,
    SAME_SCENES,
    SEVERAL,
)
from aficionados.annotate.names import Name
from aficionados.annotate.narrator import is_narrator
from aficionados.annotate.roll import CHRISTENED, Roll, Shape

JEST_ONE_IN = 10  # a title that is rarer than this beside the usual one is a jest or a flourish
USUAL_TITLE_ONE_IN = 50  # a title that is rarer than this rules out no other
DAUGHTER_RATIO = 1.5  # a woman with this many "Anne" to each "Mrs. Vere" is her daughter
YOUNGER_SHARE = 0.15  # this many "Mr. John" to each "Mr. Vere" mark a younger brother
HOUSEHOLD_RATIO = 5  # how much oftener a father's name than his son's has a wife or children
NO_SCENES = 0.1  # a share of scenes in common that is as good as none


def other_station(roll: Roll, character: Character, name: Name) -> bool:
    """Whether a character goes by a title that rules this one out, as "Miss" does "Mrs."."""
    stations: Counter[str] = Counter()
    for other, spans in character.spans.items():
        surname = other.words[-1] if other.words and other.words[-1] in roll.surnames else None
        if other.title in closed.STATIONS and surname in (None, name.words[-1]):
            stations[other.title] += len(spans)
    if name.title in ("mr", "master"):  # a boy is called both
        stations["mr"] = stations["master"] = stations["mr"] + stations["master"]
    for title in ("sir", "lord", "lady"):
        stations[title] *= JEST_ONE_IN * stations[title] > len(character)
    most = max(stations.values())
    return stations[name.title] * FAR_MORE < most and USUAL_TITLE_ONE_IN * most > len(character)


def is_relative(roll: Roll, character: Character, new: Character, name: Name) -> bool:
    """Whether a surname, whose spans `new` holds, belongs to a relative of this character."""
    if _told_apart(roll, character, new, name) or _is_narrators(roll, character, new):
        return True
    if not name.title:
        return False
    if _is_old(roll, character, name) or _is_mother(roll, character, new, name):
        return True
    if answers_to(roll, character, new) or name.title in ("miss", "master"):
        return False
    return (
        _barely_linked(roll, character, new)
        or _heads_household(roll, character, new)
        or _is_a_boy(roll, character, name)
        or _holds_another_rank(roll, character, new, name)
        or _narrated_otherwise(roll, character, new, name)
    )


def answers_to(roll: Roll, character: Character, new: Character) -> bool:
    """Whether the character is the one who is there, most times that somebody is called so."""
    answers = roll.dialogue.answers(new, character)
    return answers >= HABITUAL and 2 * answers > len(roll.dialogue.addresses(new))


def is_namesake(roll: Roll, man: Character, boy: Character) -> bool:
    """Whether a short form is a boy's and the full one a man's: "little Georgey", "Mr. George"."""
    young, grown = (c.titled("master") + roll.signs(c, "little") for c in (boy, man))
    boyish = young >= FEW and JEST_ONE_IN * young > len(boy)
    return boyish and man.titled("mr") > 0 and young / len(boy) > FAR_MORE * grown / len(man)


def _told_apart(roll: Roll, character: Character, new: Character, name: Name) -> bool:
    """A first name after the title marks a younger sister or brother: "Miss Anne (Vere)"."""
    if name.title not in ("mr", "mrs", "miss"):
        return False
    younger = sum(
        len(spans) * len(other.words)  # with the surname too, it is more pointed
        for other, spans in character.spans.items()
        if other.title == name.title
        and other.words not in ((), name.words)
        and (name.title == "mrs" or roll.alone[other.words[0]] >= SEVERAL)
    )
    if name.title == "miss":
        return younger >= REPEATED and name.words[0] in roll.sisters
    if younger < max(MANY, YOUNGER_SHARE * len(new)):
        return False
    apart = near(new, character, SCENE) < SAME_SCENES * len(new.positions)
    return apart and len(new) > CLEARLY_MORE * len(character)


def _is_narrators(roll: Roll, character: Character, new: Character) -> bool:
    """A name that is said to the narrator is not that of anyone whom the narrator talks about."""
    if not is_narrator(roll, new) or answers_to(roll, character, new):
        return False
    return len(character) >= MANY and 2 * roll.dialogue.narrated(character) > len(character)


def _is_old(roll: Roll, character: Character, name: Name) -> bool:
    """Where there is an "old Mr. Vere", a much-named George Vere is his son."""
    old = roll.usages[name].signs["old"] >= REPEATED
    firsts = [roll.usages[n] for n in character.spans if roll.shapes[n] == Shape.FIRST]
    return old and any(len(usage.spans) > MANY and not usage.signs["old"] for usage in firsts)


def _is_mother(roll: Roll, character: Character, new: Character, name: Name) -> bool:
    """ "Mrs. Vere" is taken for the mother of a much-named Anne, until a marriage is found."""
    if roll.shapes[name] != Shape.ELDER or character.titled(name.title):
        return False
    return roll.count(character, Shape.FIRST) > DAUGHTER_RATIO * len(new)


def _barely_linked(roll: Roll, character: Character, new: Character) -> bool:
    """One or two "George Vere" show only that George is of the family, so less contrast will do."""
    barely = 0 < roll.count(character, Shape.FULL) <= REPEATED
    return barely and not never_meet(roll.sentences, character, new)


def _heads_household(roll: Roll, character: Character, new: Character) -> bool:
    """ "Mr. Vere" has a wife or children, and George, who is named far more, is given none."""
    if roll.count(character, *CHRISTENED) < CLEARLY_MORE * len(new):
        return False
    expected = roll.signs(new, "married", "parent") * len(character) / len(new)
    return expected >= HOUSEHOLD_RATIO * (roll.signs(character, "married", "parent") + 1)


def _is_a_boy(roll: Roll, character: Character, name: Name) -> bool:
    """ "Master George" is neither "Dr. Vere" nor, if nobody says "Mr. George", "Mr. Vere"."""
    boyish = sum(
        len(spans)
        for other, spans in character.spans.items()
        if other.title == "master" and roll.shapes[other] in CHRISTENED
    )
    return boyish >= FEW and not character.titled(name.title)


def _holds_another_rank(roll: Roll, character: Character, new: Character, name: Name) -> bool:
    """Whether "Major Vere" is never where George is, or is "the Major" whom George meets."""
    if name.title in closed.STATIONS | closed.ELDERS or character.titled(name.title):
        return False
    if not roll.first_names(character):
        return False
    if min(len(character), len(new)) > FEW and shared_scenes(character, new) < NO_SCENES:
        return True
    rank = Name(name.title, ())
    holders = sum(len(u.spans) for n, u in roll.usages.items() if n.title == name.title and n.words)
    if rank not in roll.usages or 2 * len(new) <= holders:
        return False
    officer = roll.character(rank)
    firsts = Character({n: s for n, s in character.spans.items() if roll.shapes[n] == Shape.FIRST})
    both_narrated = min(map(roll.dialogue.narrated, (officer, firsts))) >= MANY
    return both_narrated or not never_meet(roll.sentences, character, officer)


def _narrated_otherwise(roll: Roll, character: Character, new: Character, name: Name) -> bool:
    """People vary a title, but a narrator's "Mr. Vere" and "Captain Vere" are two men."""
    rivals = {
        other: spans
        for other, spans in character.spans.items()
        if other.words == name.words and {other.title, name.title} in closed.RIVAL_TITLES
    }
    fewer, more = sorted(map(roll.dialogue.narrated, (new, Character(rivals))))
    return fewer >= SEVERAL and JEST_ONE_IN * fewer > more
