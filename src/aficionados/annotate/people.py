"""Decide which names are one person's, rather than a place's, a thing's or a family's."""

from collections import Counter

from aficionados.annotate.casing import Casing
from aficionados.annotate.evidence import Usage, Usages, pronoun_gender
from aficionados.annotate.lexicon import Lexicon
from aficionados.annotate.names import Name, bare
from aficionados.annotate.thresholds import REPEATED

MOSTLY_ADJECTIVE = 0.7  # share of uses before a noun, as in "the Polish lady"
INERT_BELOW = 0.1  # share of uses in which a name speaks, acts or owns
INERT_FROM = 20  # mentions from which it means something that a name does none of these
MOSTLY_DETERMINED = 0.5  # share of uses after "a" or a possessive
MOSTLY_TOWARD = 0.6  # share of uses after a preposition such as "à", which places have


def people(usages: Usages, casing: Casing, known: Lexicon) -> set[Name]:
    """Return the names that each stand for one person."""
    titled = {
        word
        for name, usage in usages.items()
        if name.title and not usage.signs["of"] and not _place_like(name, usage, known)
        for word in name.words
    }
    # "the Governor Bath sent" must not turn a town into a surname.
    titled -= {word for word, name in bare(usages).items() if _mostly_a_place(usages[name])}
    sure = {
        name for name, usage in usages.items() if _is_person(name, usage, casing, known, titled)
    }
    # A second pass lets "Vere" and "Anne Vere" vouch for each other.
    vouched = titled | {
        word
        for name in sure
        if usages[name].signs["speaks"] and not usages[name].descriptive
        for word in name.words
    }
    found = {
        name
        for name, usage in usages.items()
        if (name in sure or _is_person(name, usage, casing, known, vouched))
        and not _is_family(name, usage, vouched)
    }
    # Drop a place or nation that ran into the name after it: "in Bath Anne was ill".
    things = Counter({w: len(usages[n].spans) for w, n in bare(usages).items() if n not in found})
    return {
        name
        for name in found
        if name.title
        or usages[name].signs["speaks"] > 1
        or all(word in titled or things[word] < 3 * len(usages[name].spans) for word in name.words)
    }


def singulars(word: str) -> set[str]:
    """Return the names of which a word could be the plural: "Vere" for "Veres"."""
    return {word[:-1], word.removesuffix("es")} - {word} if word.endswith("s") else set()


def _is_family(name: Name, usage: Usage, surnames: set[str]) -> bool:
    if not (name.words and singulars(name.words[-1]) & surnames):
        return False
    an_individual = usage.signs["speaks"] or usage.signs["owns"] or name.words[-1] in surnames
    return usage.share("the", "qualified") >= 0.3 or not an_individual


def _mostly_a_place(usage: Usage) -> bool:
    return usage.signs["place"] >= 10 and usage.share("place") > 2 * usage.agency


def _names_a_kind(word: str, known: Lexicon) -> bool:
    return word in known.peoples or (word.endswith("man") and word in known.proper)


def _place_like(name: Name, usage: Usage, known: Lexicon) -> bool:
    words, names = name.words, known.language.names
    if len(words) < 2 or not (words[-1] in names.place_heads or words[0] in names.place_openers):
        return False
    if usage.signs["speaks"] or name.title in ("mr", "mrs", "miss", "sir", "dr"):
        return False
    return words[0] not in known.first_names or usage.agency < 0.2


def _speaks(usage: Usage) -> bool:
    return usage.signs["speaks"] >= 2 and usage.share("speaks") >= 0.03


def _is_person(name: Name, usage: Usage, casing: Casing, known: Lexicon, vouched: set[str]) -> bool:
    """Judge one name. `vouched` holds the words of names that are surely people's."""
    words, names = name.words, known.language.names
    if not words:
        return _title_is_person(name.title, usage, known)
    if names.invoked.issuperset(words) or _place_like(name, usage, known):
        return False
    if name.title:
        return True
    if _is_group(words, usage, known, vouched) or usage.share("modifies") >= MOSTLY_ADJECTIVE:
        return False
    head = words[-1]
    kinds = singulars(head) | ({head[:-3] + "man"} if head.endswith("men") else set())
    if len(words) == 1 and head not in vouched and any(_names_a_kind(k, known) for k in kinds):
        return False
    if _is_a_noun(words, usage, known):
        return False
    if usage.share("the", "a") >= 0.4:
        return _description_is_person(words, usage, known, vouched)
    if _speaks(usage) and usage.share("speaks") > usage.share("place"):
        return True
    if words[0] not in known.first_names and _is_only_gone_to(usage):
        return False  # perhaps the estate from which a family takes its name
    if usage.share("place") > max(0.12, usage.agency / 2) and (
        usage.signs["place"] > 1 or not vouched.issuperset(words)
    ):
        return False
    if vouched.issuperset(words) and head not in names.calendar and not known.is_nation(head):
        return not (casing.ordinary(head) and len(words) == 1 and usage.agency < 0.15)
    if len(words) > 1 and head in vouched and usage.agency >= 0.15:
        return True
    return _sounds_like_a_person(words, usage, casing, known)


def _is_a_noun(words: tuple[str, ...], usage: Usage, known: Lexicon) -> bool:
    """Whether a word is used as nouns are, whatever its capital: "a Friend", "your Ladiship"."""
    christened = words[0] in known.first_names or words[0] in known.full_names
    return not christened and usage.share("a", "owned") >= MOSTLY_DETERMINED


def _is_group(words: tuple[str, ...], usage: Usage, known: Lexicon, vouched: set[str]) -> bool:
    """Whether a name is several people's: "the Misses Vere", "Highmoor Players", "Vere Brigade"."""
    head = words[-1]
    if words[0] in known.language.titles.plurals:
        return True
    if len(words) < 2 or head in vouched or words[0] in known.first_names or _speaks(usage):
        return False
    singular = known.lemma(head)
    kind = known.common.get(singular)
    return kind == "group" or (singular != head and kind in ("person", "animal"))


def _is_inert(usage: Usage) -> bool:
    """Whether a much-used name is somewhere to be, and hardly does or has anything."""
    located = len(usage.spans) >= INERT_FROM and usage.signs["place"] >= REPEATED
    return located and usage.share("speaks", "acts", "owns") < INERT_BELOW


def _is_only_gone_to(usage: Usage) -> bool:
    """Whether a name mostly follows "à" or "de", and hardly does anything."""
    mostly = usage.signs["toward"] > 0 and usage.share("toward", "place") >= MOSTLY_TOWARD
    return mostly and usage.agency < 0.15


def _title_is_person(title: str, usage: Usage, known: Lexicon) -> bool:
    """A title can stand for someone ("the Colonel") or only address them ("Sir")."""
    titles = known.language.titles
    if title in titles.addresses:
        return _speaks(usage) and usage.descriptive and title not in titles.stations
    return usage.share("a") < 0.3 and usage.agency > 0.1


def _description_is_person(
    words: tuple[str, ...], usage: Usage, known: Lexicon, vouched: set[str]
) -> bool:
    """After an article, a name must be one creature's that speaks or acts: "the Baker"."""
    head = words[-1]
    if not known.has_dictionary:  # "la Thénardier", "o Carlos", "der Franz"
        named = words[0] in known.first_names or vouched.issuperset(words)
        return usage.share("a") <= 0.2 and head not in known.proper and (named or _speaks(usage))
    plural = known.lemma(head) != head or bool(singulars(head))
    if (plural and not head.endswith(("ss", "us"))) or usage.share("a") > 0.2:
        return False
    if _speaks(usage) and usage.share("place") < 0.1:
        return True
    alive = known.common.get(head) in ("person", "animal") and head not in known.peoples
    return alive and len(usage.spans) >= 5 and usage.agency >= 0.3


def _sounds_like_a_person(
    words: tuple[str, ...], usage: Usage, casing: Casing, known: Lexicon
) -> bool:
    """Where the book says little, ask the word lists. A word that they lack is taken for a name."""
    head, count, calendar = words[-1], len(usage.spans), known.language.names.calendar
    christened = words[0] in known.first_names or words[0] in known.full_names
    if christened and len(words) > 1:
        return not all(map(casing.ordinary, words))
    active = count >= 4 and usage.agency >= 0.3
    if "_".join(words) in known.peoples or head in known.peoples or head in calendar:
        return active and bool(usage.signs["speaks"])
    if not christened and _is_inert(usage):
        return False
    if active and pronoun_gender(usage.signs) == "m" and usage.share("place") < INERT_BELOW:
        return True  # a man with a town's name; a town or a country can be "she"
    if kind := known.proper.get("_".join(words)):
        silent = count >= 20 and usage.share("speaks") < 0.02
        if kind != "person" and (silent or not christened):
            return active and bool(usage.signs["speaks"] or kind != "place")
        if not casing.ordinary(head):
            return kind == "person" or usage.agency > 0
    if not all(casing.ordinary(word) or known.knows(word) for word in words):
        return not (len(words) > 1 and casing.ordinary(head)) and usage.share("modifies") < 0.4
    if len(words) > 1 and count >= 8 and usage.agency >= 0.2:
        return not usage.signs["place"]
    if christened and not casing.ordinary(words[0]):
        return True
    # Outside English, few ordinary words have a capital unless they are names.
    return active and bool(
        usage.signs["speaks"] or usage.signs["owns"] > 1 or not known.has_dictionary
    )
