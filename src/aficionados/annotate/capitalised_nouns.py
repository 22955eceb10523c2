"""Tell names from nouns in a language that gives both a capital, as German does.

The tagger often mistakes one for the other, so each word is judged by all its uses in the book.
Nouns and titles are then put in lower case, and a name's case ending becomes a token of its own.
After that the sentences read like those of any other language: "der graf sah Effi s hut".
"""

from collections import Counter, defaultdict
from collections.abc import Sequence

from aficionados.annotate.thresholds import HABITUAL, REPEATED
from aficionados.annotate.tokens import Tagged
from aficionados.core.language import Language, fold

MOST_DETERMINED = 0.3  # share of a name's uses that follow an article or another determiner
LEAST_TAGGED = 0.3  # share of a name's uses that the tagger takes for a name
# "Der Franz" is a name too, if the tagger is surer and "ein" or "sein" hardly comes before it.
LEAST_TAGGED_WITH_ARTICLE, MOST_INDEFINITE = 0.6, 0.1
LEAST_SUBJECT = 0.08  # share of a name's uses as a subject with no article
ALONE_FROM = 8  # uses from which it means something that a word hardly has a determiner

Signs = Counter[str]  # how often a word shows each sign; see `_signs`


def lower_case_nouns(sentences: Sequence[Tagged], language: Language) -> None:
    """Change the words and tags of all the sentences of one book, in place."""
    signs: dict[str, Signs] = defaultdict(Counter)
    subjects: Counter[str] = Counter()
    for s in sentences:
        for at, word in enumerate(s.words):
            if not word[0].isupper():
                continue
            if s.word(at - 1)[:1].isalnum() or s.word(at - 1) == ",":
                signs[word].update(_signs(s, at))
            subjects[word] += _is_bare_subject(s, at)
    for word, seen in signs.items():
        seen["subject"] = subjects[word]
    names = {word for word, seen in signs.items() if _is_name(word, seen, language)}
    # "Herr Vogel" is a person and "ein Vogel" is not.
    either = {word for word, seen in signs.items() if seen["titled"] >= REPEATED} - names
    inflected = _inflected(signs, names | either, language)
    for s in sentences:
        for at in reversed(range(len(s.words))):
            word = s.words[at]
            if not word[0].isupper() or len(word.lower()) != len(word):
                continue
            if fold(word) in language.titles.spellings:
                s.words[at], s.tags[at] = word.lower(), "NN"
            elif word in inflected and (word in names or not _determiner(s, at)):
                _split_ending(s, at, inflected[word])
            elif word in names or (word in either and not _determiner(s, at)):
                s.tags[at] = "NNP"
            elif word in signs or (s.tags[at] == "NN" and not word.isupper()):
                s.words[at] = word.lower()
                s.tags[at] = "NN" if s.tags[at] == "NNP" else s.tags[at]


def _determiner(s: Tagged, at: int) -> str:
    """The article or other determiner before a word and its adjectives, if it has one."""
    at -= 1
    while s.tag(at) == "JJ":
        at -= 1
    is_one = s.tag(at) in ("DT", "PRP$") or s.word(at) in s.language.grammar.contractions
    return s.word(at) if is_one else ""


def _is_bare_subject(s: Tagged, at: int) -> bool:
    """Whether a word opens a clause alone and its verb is singular, as few nouns can."""
    before, grammar = s.word(at - 1), s.language.grammar
    if before in grammar.speech_verbs:
        return not s.word(at - 2).isalpha()
    singular = s.tag(at + 1) in ("VBD", "MD") and s.word(at + 1).endswith(
        grammar.tagging.verb_endings
    )
    return singular and (not before.isalpha() or before in grammar.conjunctions)


def _signs(s: Tagged, at: int) -> list[str]:
    language, found = s.language, ["used"]
    if s.tags[at] == "NNP":
        found.append("tagged")
    determiner = _determiner(s, at)
    if determiner in language.grammar.tagging.determiners:
        found.append("indefinite")
    # In "die arme Effi" the article belongs to the adjective.
    if determiner and s.word(at - 1) not in language.names.epithets:
        found.append("determined")
    if s.tag(at - 1) in ("IN", "JJ"):
        found.append("governed")
    before = at - 2 if s.word(at - 1) in language.names.particles else at - 1
    title = language.titles.spellings.get(fold(s.word(before)))
    if title and s.words[before][0].isupper() and s.tags[at] in ("NN", "NNP"):
        # "Seiner Frau Blumen bringen" and "der Herr von Stand" name nobody.
        is_noun = _determiner(s, before) and title.name in language.titles.addresses
        if not is_noun:
            found.append("titled")
    return found


def _is_name(word: str, seen: Signs, language: Language) -> bool:
    names, folded = language.names, fold(word)
    if (
        word.lower().partition("'")[0] in language.grammar.pronouns
        or folded in language.titles.spellings
    ):
        return False
    used = seen["used"]
    tagged, determined, indefinite = (
        seen[k] / used for k in ("tagged", "determined", "indefinite")
    )
    if folded in names.male or folded in names.female or folded in names.places:
        return indefinite <= MOST_DETERMINED or folded in names.places  # "im Ernst"
    if indefinite > MOST_DETERMINED:
        return False
    if indefinite <= MOST_INDEFINITE and seen["subject"] >= max(HABITUAL, LEAST_SUBJECT * used):
        return True
    if determined > MOST_DETERMINED:
        surely = tagged >= LEAST_TAGGED_WITH_ARTICLE and used >= HABITUAL
        return surely and indefinite <= MOST_INDEFINITE
    stands_alone = used >= ALONE_FROM and determined <= MOST_INDEFINITE and seen["subject"]
    is_free = 2 * seen["governed"] < used  # unlike the noun of "zu Hause"
    return tagged >= LEAST_TAGGED or 2 * seen["titled"] > used or bool(stands_alone and is_free)


def _inflected(signs: dict[str, Signs], names: set[str], language: Language) -> dict[str, str]:
    """The words that are a commoner name with a case ending, and that ending."""
    listed = language.names.male | language.names.female
    return {
        word: ending
        for word, seen in signs.items()
        for ending in (*language.grammar.genitives, *language.grammar.case_endings)
        if (stem := word.removesuffix(ending)) != word
        and stem in names
        and fold(word) not in listed
        and (signs[stem]["used"] >= seen["used"] or ending.startswith("'"))
        and (ending == "s" or word in names or seen["determined"] <= MOST_DETERMINED * seen["used"])
    }


def _split_ending(s: Tagged, at: int, ending: str) -> None:
    s.tags[at] = "NNP"
    beside_a_noun = s.tag(at + 1) in ("NN", "JJ") or s.tag(at - 1) in ("NN", "NNP")
    if ending in s.language.grammar.genitives and not beside_a_noun:
        return  # it may be a family: "bei Müllers"
    stem = s.words[at].removesuffix(ending)
    s.words[at : at + 1] = stem, ending
    s.starts.insert(at + 1, s.starts[at] + len(stem))
    s.tags.insert(at + 1, "POS")
