"""Tell apart relatives, whose names agree in every word: "George Vere" and "Mr. Vere"."""

from collections import Counter

from aficionados.annotate.character import SCENE, Character, near, never_meet, shared_scenes
from aficionados.annotate.name_index import CHRISTENED, NameIndex, Shape
from aficionados.annotate.names import Name
from aficionados.annotate.narrator import is_narrator
from aficionados.annotate.thresholds import (
    CLEARLY_MORE,
    DIALOGUE_TELLS_FROM,
    FAR_MORE,
    HABITUAL,
    REPEATED,
    SAME_SCENES,
    SCENES_TELL_ABOVE,
)

JEST_ONE_IN = 10  # a title that is rarer than this beside the usual one is a jest or a flourish
USUAL_TITLE_ONE_IN = 50  # a title that is rarer than this rules out no other
DAUGHTER_RATIO = 1.5  # a woman with this many "Anne" to each "Mrs. Vere" is her daughter
YOUNGER_SHARE = 0.15  # this many "Mr. John" to each "Mr. Vere" mark a younger brother
HOUSEHOLD_RATIO = 5  # how much oftener a father's name than his son's has a wife or children
NO_SCENES = 0.1  # a share of scenes in common that is as good as none
BOYISH_FROM = 5  # mentions with "Master" or "little", from which somebody is a boy
USUAL_FIRST_NAME = 10  # mentions of a first name alone, from which somebody goes by it
MUCH_NAMED = 20  # mentions, from which a character's usual name is clear


def other_station(index: NameIndex, character: Character, name: Name) -> bool:
    """Whether a character goes by a title that rules this one out, as "Miss" does "Mrs."."""
    stations: Counter[str] = Counter()
    for other, spans in character.spans.items():
        surname = other.words[-1] if other.words and other.words[-1] in index.surnames else None
        if other.title in index.titles.stations and surname in (None, name.words[-1]):
            stations[other.title] += len(spans)
    if name.title in ("mr", "master"):  # a boy is called both
        stations["mr"] = stations["master"] = stations["mr"] + stations["master"]
    for title in ("sir", "lord", "lady"):
        if JEST_ONE_IN * stations[title] <= len(character):
            stations[title] = 0
    most = max(stations.values(), default=0)
    return stations[name.title] * FAR_MORE < most and USUAL_TITLE_ONE_IN * most > len(character)


def is_relative(index: NameIndex, character: Character, new: Character, name: Name) -> bool:
    """Whether a surname, whose spans `new` holds, belongs to a relative of this character."""
    if _told_apart(index, character, new, name) or _is_narrators(index, character, new):
        return True
    if not name.title:
        return False
    if _is_old(index, character, name) or _is_mother(index, character, new, name):
        return True
    if answers_to(index, character, new) or name.title in ("miss", "master"):
        return False
    return (
        _barely_linked(index, character, new)
        or _heads_household(index, character, new)
        or _is_a_boy(index, character, name)
        or _holds_another_rank(index, character, new, name)
        or _narrated_otherwise(index, character, new, name)
    )


def answers_to(index: NameIndex, character: Character, new: Character) -> bool:
    """Whether the character is the one who is there, most times that somebody is called so."""
    answers = index.dialogue.answers(new, character)
    return answers >= HABITUAL and 2 * answers > len(index.dialogue.addresses(new))


def calls_by(index: NameIndex, character: Character, new: Character) -> bool:
    """Whether it is mostly this character who calls somebody by a name, so it is not their own."""
    addresses = index.dialogue.addresses(new)
    own = sum(any(map(character.holds, address.speakers)) for address in addresses)
    return own >= HABITUAL and 2 * own > len(addresses)


def is_forebear(index: NameIndex, character: Character, new: Character, name: Name) -> bool:
    """Whether a full name is that of an older relative: "old Hugh John Vere" for "John Vere"."""
    signs = index.usages[name].signs
    has_another_first_name = all(name.words[0] not in other.words for other in character.spans)
    is_old = 2 * signs["old"] >= len(new) and not index.signs(character, "old")
    return has_another_first_name and is_old


def is_namesake(index: NameIndex, man: Character, boy: Character) -> bool:
    """Whether a short form is a boy's and the full one a man's: "little Georgey", "Mr. George"."""
    young, grown = (c.titled("master") + index.signs(c, "little") for c in (boy, man))
    boyish = young >= BOYISH_FROM and JEST_ONE_IN * young > len(boy)
    return boyish and man.titled("mr") > 0 and young / len(boy) > FAR_MORE * grown / len(man)


def _told_apart(index: NameIndex, character: Character, new: Character, name: Name) -> bool:
    """A first name after the title marks a younger sister or brother: "Miss Anne (Vere)"."""
    if name.title not in ("mr", "mrs", "miss"):
        return False
    younger = sum(
        len(spans) * len(other.words)  # with the surname too, it is more pointed
        for other, spans in character.spans.items()
        if other.title == name.title
        and other.words not in ((), name.words)
        and (name.title == "mrs" or index.alone[other.words[0]] >= USUAL_FIRST_NAME)
    )
    if name.title == "miss":
        return younger >= REPEATED and name.words[0] in index.sisters
    if younger < max(MUCH_NAMED, YOUNGER_SHARE * len(new)):
        return False
    apart = near(new, character, SCENE) < SAME_SCENES * len(new.positions)
    return apart and len(new) > CLEARLY_MORE * len(character)


def _is_narrators(index: NameIndex, character: Character, new: Character) -> bool:
    """A name that is said to the narrator is not that of anyone whom the narrator talks about."""
    if not is_narrator(index, new) or answers_to(index, character, new):
        return False
    return len(character) >= MUCH_NAMED and 2 * index.dialogue.narrated(character) > len(character)


def _is_old(index: NameIndex, character: Character, name: Name) -> bool:
    """Where there is an "old Mr. Vere", a much-named George Vere is his son."""
    old = index.usages[name].signs["old"] >= REPEATED
    firsts = [index.usages[n] for n in character.spans if index.shapes[n] == Shape.FIRST]
    return old and any(len(usage.spans) > MUCH_NAMED and not usage.signs["old"] for usage in firsts)


def _is_mother(index: NameIndex, character: Character, new: Character, name: Name) -> bool:
    """Take "Mrs. Vere" for the mother of a much-named Anne, until a marriage is found."""
    if index.shapes[name] != Shape.ELDER or character.titled(name.title):
        return False
    return index.count(character, Shape.FIRST) > DAUGHTER_RATIO * len(new)


def _barely_linked(index: NameIndex, character: Character, new: Character) -> bool:
    """One or two "George Vere" show only that George is of the family, so less contrast will do."""
    barely = 0 < index.count(character, Shape.FULL) <= REPEATED
    return barely and not never_meet(index.sentences, character, new)


def _heads_household(index: NameIndex, character: Character, new: Character) -> bool:
    """Whether "Mr. Vere" has a wife or children, and George, who is named far more, has none."""
    if index.count(character, *CHRISTENED) < CLEARLY_MORE * len(new):
        return False
    expected = index.signs(new, "married", "parent") * len(character) / len(new)
    return expected >= HOUSEHOLD_RATIO * (index.signs(character, "married", "parent") + 1)


def _is_a_boy(index: NameIndex, character: Character, name: Name) -> bool:
    """Keep "Master George" from "Dr. Vere" and, if nobody says "Mr. George", from "Mr. Vere"."""
    boyish = sum(
        len(spans)
        for other, spans in character.spans.items()
        if other.title == "master" and index.shapes[other] in CHRISTENED
    )
    return boyish >= BOYISH_FROM and not character.titled(name.title)


def _holds_another_rank(index: NameIndex, character: Character, new: Character, name: Name) -> bool:
    """Whether "Major Vere" is never where George is, or is "the Major" whom George meets."""
    if name.title in index.titles.stations | index.titles.elders or character.titled(name.title):
        return False
    if not index.first_names(character):
        return False
    if (
        min(len(character), len(new)) > SCENES_TELL_ABOVE
        and shared_scenes(character, new) < NO_SCENES
    ):
        return True
    rank = Name(name.title, ())
    holders = sum(
        len(u.spans) for n, u in index.usages.items() if n.title == name.title and n.words
    )
    if rank not in index.usages or 2 * len(new) <= holders:
        return False
    officer = index.character(rank)
    firsts = Character({n: s for n, s in character.spans.items() if index.shapes[n] == Shape.FIRST})
    both_narrated = min(map(index.dialogue.narrated, (officer, firsts))) >= MUCH_NAMED
    return both_narrated or not never_meet(index.sentences, character, officer)


def _narrated_otherwise(index: NameIndex, character: Character, new: Character, name: Name) -> bool:
    """People vary a title, but a narrator's "Mr. Vere" and "Captain Vere" are two men."""
    rivals = {
        other: spans
        for other, spans in character.spans.items()
        if other.words == name.words and {other.title, name.title} in index.titles.rivals
    }
    fewer, more = sorted(map(index.dialogue.narrated, (new, Character(rivals))))
    return fewer >= DIALOGUE_TELLS_FROM and JEST_ONE_IN * fewer > more
