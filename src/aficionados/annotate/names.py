"""Finding the spans that may be names, each whole and with its title."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from aficionados.annotate import words as closed
from aficionados.annotate.lexicon import lexicon
from aficionados.annotate.tagging import Tagged, tokenise
from aficionados.annotate.words import TITLES, fold

_LINE_BREAK = re.compile(r"(?<![^\W_])([^\W_]++)[\W_]*\n[\W_]*([^\W_]+)")
_ELIDED = re.compile(r"[dl]'[A-ZÀ-Þ]")
_SERIAL = re.compile(r" \d+-\d+\b")
_SURNAMES_TOO = ("king", "lord", "bishop", "earl", "prince", "duke", "judge", "major")
_LONGEST = 12  # tokens in a name


class Name(NamedTuple):
    """What the wordings of a name share: "M. de Vere" and "MR. VERE" are both (mr, (vere,))."""

    title: str
    words: tuple[str, ...]


class Span(NamedTuple):
    sentence: int
    first: int  # token
    stop: int
    name: Name


@dataclass(frozen=True)
class Casing:
    """How a text writes each word where nothing forces a capital."""

    lower: Counter[str]
    capital: Counter[str]
    pairs: frozenset[tuple[str, str]]  # neighbours that both have a capital
    line_starts: frozenset[tuple[str, str]]  # in verse, the words on either side of a line break

    def ordinary(self, word: str) -> bool:
        """Whether the text uses this mainly as a plain word."""
        return self.lower[word] > self.capital[word]

    def forced(self, sentence: Tagged, at: int) -> bool:
        """Whether any word would have a capital here."""
        words = sentence.words
        if at == 0 or words[at].isupper():
            return True
        before = words[at - 1]
        if not before[0].isalnum() and before not in (",", ";", "-", "'s", "&"):
            return True
        if not self.line_starts:
            return False
        last = next((w for w in reversed(words[max(at - 4, 0) : at]) if w[-1].isalnum()), "")
        return (last.rpartition("'")[2], words[at].partition("'")[0]) in self.line_starts


def read_casing(sentences: Sequence[Tagged], sources: Sequence[str] = ()) -> Casing:
    """`sources` are the sentences with their line breaks, which tell verse from prose."""
    breaks = [m.groups() for source in sources for m in _LINE_BREAK.finditer(source)]
    starts = [(last, first) for last, first in breaks if first[0].isupper()]
    verse = frozenset(starts if len(starts) > 0.6 * len(breaks) else ())
    casing = Casing(Counter(), Counter(), frozenset(), verse)
    pairs: set[tuple[str, str]] = set()
    for word, count in Counter(w for s in sentences for w in s.words if w.islower()).items():
        casing.lower[fold(word)] += count
    for s in sentences:
        free = [i for i, w in enumerate(s.words) if capitalised(w) and not casing.forced(s, i)]
        casing.capital.update(fold(s.words[i]) for i in free)
        pairs.update((fold(s.words[i]), fold(s.words[j])) for i, j in pairwise(free) if j == i + 1)
    return Casing(casing.lower, casing.capital, frozenset(pairs), verse)


def bare(names: Iterable[Name]) -> dict[str, Name]:
    """The names that are one word with no title, by that word."""
    return {name.words[0]: name for name in names if len(name.words) == 1 and not name.title}


def capitalised(word: str) -> bool:
    return word[0].isupper() or (word[1:2] == "'" and bool(_ELIDED.match(word)))


def find_spans(sentences: Sequence[Tagged], casing: Casing) -> list[Span]:
    spans = [
        Span(index, first, stop, name)
        for index, sentence in enumerate(sentences)
        for first, stop in _runs(sentence, casing)
        if (name := _parse(sentence.words[first:stop])) != Name("", ())
    ]
    return list(_cut_neighbours(spans))


def _cut_neighbours(spans: list[Span]) -> Iterator[Span]:
    """Cut in two a rare pair of well-known names, as in "she told Anne Jane was out"."""
    counts = Counter(span.name for span in spans)
    surnames = {n.words[-1] for n in counts if n.words and n.title in ("mr", "mrs", "dr", "miss")}
    seconds = {n.words[0] for n in counts if len(n.words) > 1} | lexicon().peoples
    for span in spans:
        halves = [Name("", (word,)) for word in span.name.words]
        if (
            len(halves) == 2 == span.stop - span.first
            and counts[span.name] == 1
            and min(counts[half] for half in halves) >= 10
            and (last := span.name.words[1]) not in surnames
            and (last in seconds or last in lexicon().first_names)
        ):
            yield span._replace(stop=span.first + 1, name=halves[0])
            yield span._replace(first=span.first + 1, name=halves[1])
        else:
            yield span


def parse_name(wording: str) -> Name:
    return _parse(tokenise(wording).words)


def _parse(tokens: Sequence[str]) -> Name:
    title = ""
    words: list[str] = []
    glue = False
    for at, token in enumerate(tokens):
        word, last = fold(token), at == len(tokens) - 1
        if word == "-":
            glue = bool(words) and "the" not in tokens[at - 1 : at + 2]
        elif glue:
            words[-1] += "-" + ("st" if word in closed.SAINTS else word)
            glue = False
        elif word in TITLES and not words and not (last and title and word in _SURNAMES_TOO):
            # Of "Rev. Mr." or "Monsieur le Baron", keep the one that says more.
            title = title if title and word in ("mr", "m") else TITLES[word][0]
        elif word in closed.SAINTS and not last:
            words.append("st")
            glue = True
        elif word in ("the", "of") or (word in closed.PARTICLES and not last):
            continue
        elif len(word) > 1 or word.isdigit() or (last and (title or words)):
            words.append(word[2:] if word[:2] in ("d'", "l'") else word)
    return Name(title, tuple(words))


def _runs(s: Tagged, casing: Casing) -> Iterator[tuple[int, int]]:
    stop = 0
    for at, word in enumerate(s.words):
        if at < stop or not (capitalised(word) or word in TITLES):
            continue
        first, taken = at, stop
        if not (_opens_with_title(s, at, casing) or _name_word(s, at, casing)):
            continue
        stop = _extend(s, at, casing)
        if s.word(at - 1) in closed.PARTICLES - {"ten"} and fold(word) not in TITLES:
            first = max(taken, at - (2 if s.word(at - 2) in ("van", "von", "de") else 1))
        nation = lexicon().nation(s.word(at))
        if stop - at > 1 and (s.word(at) in closed.EPITHETS or nation) and not s.hyphen(at + 1):
            following = fold(s.words[at + 1])
            first += following in TITLES or not casing.ordinary(following)
        timed = s.word(stop)[:1].isdigit() or s.word(stop) in closed.TIMES_OF_DAY
        dated = timed or s.word(at - 1) in closed.BEFORE_DATES
        if not (stop - at == 1 and s.word(at) in closed.CALENDAR and dated):
            yield first, stop


def _opens_with_title(s: Tagged, at: int, casing: Casing) -> bool:
    word = s.words[at]
    if fold(word) not in TITLES or at + 1 == len(s.words):
        return False
    if word.islower():
        describes = TITLES[fold(word)][0] in closed.NOT_IN_LOWER_CASE
        return not describes and _name_word(s, at + 1, casing)
    return _next_word(s, at, at + 1, casing) is not None


def _name_word(s: Tagged, at: int, casing: Casing) -> bool:
    token = s.words[at]
    if not capitalised(token):
        return False
    word, known = fold(token), lexicon()
    if len(word) == 1:  # an initial
        return token[-1] == "." and at + 1 < len(s.words) and capitalised(s.words[at + 1])
    lower, capital, tagged_name = casing.lower[word], casing.capital[word], s.tags[at] == "NNP"
    if token == "One":  # the Evil One
        return not casing.forced(s, at) and s.words[at - 1].istitle()
    if word in known.function_words:
        return word in known.first_names and tagged_name and capital > 2
    if not casing.forced(s, at):
        return True
    if (word, fold(s.word(at + 1))) in casing.pairs and capitalised(s.words[at + 1]):
        return word not in closed.EPITHETS or capital > 5
    if token.isupper() and at and (fold(s.words[at - 1]), word) in casing.pairs:
        return True
    if not lower:
        unheard_of = word in known.first_names or not known.knows(word)
        return capital > (not unheard_of) or (tagged_name and unheard_of and not token.isupper())
    if s.tags[at] == "MD" or word in closed.EPITHETS:
        return False
    return capital >= 2 * lower or (tagged_name and capital >= 3 and 4 * capital >= lower)


def _extend(s: Tagged, first: int, casing: Casing) -> int:
    stop = first + 1
    while stop - first < _LONGEST and (at := _next_word(s, first, stop, casing)) is not None:
        stop = at + 1
    if _SERIAL.match(
        s.text, s.end(stop - 1)
    ):  # a serial number in place of a surname: "Unit 4-117"
        stop += 3
    return stop


def _next_word(s: Tagged, first: int, stop: int, casing: Casing) -> int | None:
    """Where the name that fills `first:stop` goes on, past any linking words."""
    only_titles = all(fold(w) in TITLES or w in closed.PARTICLES for w in s.words[first:stop])
    at = stop
    if s.hyphen(at):
        at += 3 if s.hyphen(at + 2) and s.words[at + 1] in {"the", *closed.PARTICLES} else 1
        return at if capitalised(s.words[at]) and len(s.words[at]) > 1 else None
    if s.word(at) == "of" and only_titles and capitalised(s.words[first]):
        at += 1
    while at < min(len(s.words), stop + 3) and s.words[at] in closed.PARTICLES - {"ten"}:
        at += 1
    if at >= len(s.words) or not capitalised(s.words[at]):
        return None
    word = fold(s.words[at])
    if word in TITLES and not only_titles and len(word) > 1:
        # It ends this name ("the Red Queen") unless it begins the next.
        begins = at + 1 < len(s.words) and capitalised(s.words[at + 1])
        return None if begins or TITLES[word][0] in closed.ADDRESSES else at
    abbreviated = s.words[at - 1][-1] == "." and word not in lexicon().function_words
    return at if (abbreviated and only_titles) or _name_word(s, at, casing) else None
