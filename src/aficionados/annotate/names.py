"""Find the spans that may be names, each whole and with its title."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from aficionados.annotate.casing import Casing, capitalised
from aficionados.annotate.lexicon import Lexicon
from aficionados.annotate.tokens import CONCEALED, Tagged, tokenise
from aficionados.core.language import ENGLISH, Language, fold

LONGEST_NAME = 12  # tokens
_REGNAL = re.compile(r"(?=[IVX]{2})X{0,2}(?:IX|IV|V?I{0,3})|Ier")  # Louis XIV
_SERIAL = re.compile(r" \d+-\d+\b")


class Name(NamedTuple):
    """What the wordings of a name share: "M. de Vere" and "MR. VERE" are both (mr, (vere,))."""

    title: str
    words: tuple[str, ...]


class Span(NamedTuple):
    """One occurrence of a name: the tokens `first:stop` of a numbered sentence."""

    sentence: int
    first: int
    stop: int
    name: Name


def bare(names: Iterable[Name]) -> dict[str, Name]:
    """Return the names that are one word with no title, by that word."""
    return {name.words[0]: name for name in names if len(name.words) == 1 and not name.title}


def find_runs(sentences: Sequence[Tagged], casing: Casing, known: Lexicon) -> list[Span]:
    """Find every run of capitalised words, titles and particles, in the order of the text."""
    finder = _Finder(casing, known)
    return [
        Span(index, first, stop, name)
        for index, sentence in enumerate(sentences)
        for first, stop in finder.runs(sentence)
        if (name := _parse(sentence.words[first:stop], known.language)) != Name("", ())
    ]


def parse_name(wording: str, language: Language = ENGLISH) -> Name:
    """Reduce a wording, such as "Madame de Vere", to its title and its folded words."""
    return _parse(tokenise(wording, language).words, language)


def _parse(tokens: Sequence[str], language: Language) -> Name:
    titles, names, grammar = language.titles, language.names, language.grammar
    title = ""
    words: list[str] = []
    glue = after_particle = False
    for at, token in enumerate(tokens):
        word, last = fold(token), at == len(tokens) - 1
        is_surname = last and title and word in titles.also_surnames
        is_particle = word in names.particles
        if word == "-":
            by_article = not grammar.definite_articles.isdisjoint(tokens[at - 1 : at + 2])
            glue = bool(words) and not by_article and not after_particle  # Yusuf al-Rashid
        elif glue or (words and _REGNAL.fullmatch(token)):
            words[-1] += "-" + ("st" if word in names.saints else word)
            glue = False
        elif word in titles.spellings and not words and not is_surname:
            # Of "Rev. Mr." or "Monsieur le Baron", keep the one that says more.
            title = title if title and word in ("mr", "m") else titles.spellings[word].name
        elif word in names.saints and not last:
            words.append("st")
            glue = True
        elif word in grammar.definite_articles | grammar.of or (is_particle and not last):
            after_particle = True
            continue
        elif len(word) > 1 or word.isdigit() or (last and (title or words)):
            words.append(word[2:] if word[:2] in ("d'", "l'") else word)
        after_particle = False
    return Name(title, tuple(words))


class _Finder:
    """Finds the runs of tokens that are names, given how the book uses capitals."""

    def __init__(self, casing: Casing, known: Lexicon) -> None:
        self.casing, self.known = casing, known
        language = known.language
        self.titles, self.names, self.grammar = language.titles, language.names, language.grammar
        self.spellings = language.titles.spellings

    def runs(self, s: Tagged) -> Iterator[tuple[int, int]]:
        """Yield the first token of each name in a sentence, and the token after its last."""
        names, stop = self.names, 0
        for at, word in enumerate(s.words):
            if at < stop or not (capitalised(word) or fold(word) in self.spellings):
                continue
            first, taken = at, stop
            if not (self._opens_with_title(s, at) or self._is_name_word(s, at)):
                continue
            stop = self._extend(s, at)
            if s.word(at - 1) in names.leading_particles and fold(word) not in self.spellings:
                first = max(taken, at - (2 if s.word(at - 2) in names.outer_particles else 1))
            elif s.hyphen(at - 1) and s.word(at - 2) in names.leading_particles:
                first = max(taken, at - 2)
            elif at > taken and s.words[at - 1].istitle() and self._is_particle(s, at - 1):
                first -= 1
            nation = self.known.is_nation(s.word(at)) and s.word(at) not in names.place_openers
            describes = s.word(at) in names.epithets or nation
            if stop - at > 1 and describes and not s.hyphen(at + 1):
                following = fold(s.words[at + 1])
                if following in self.spellings or not self.casing.ordinary(following):
                    first += 1
            if not self._names_no_one(s, at, stop):
                yield first, stop

    def _names_no_one(self, s: Tagged, first: int, stop: int) -> bool:
        """Whether a name is here a date's ("in May"), a family's ("les Vere") or a saint's."""
        before, after = s.word(first - 1), s.word(stop)
        if before in self.grammar.plural_articles:
            return True
        if before in self.names.saints and self.titles.take_articles:
            return True
        timed = after[:1].isdigit() or after in self.names.times_of_day
        dated = timed or before in self.names.before_dates
        return stop - first == 1 and s.word(first) in self.names.calendar and dated

    def _opens_with_title(self, s: Tagged, at: int) -> bool:
        word = s.words[at]
        title = self.spellings.get(fold(word))
        if title is None or at + 1 == len(s.words):
            return False
        if not word.islower():
            return self._next_word(s, at, at + 1) is not None
        if title.name in self.titles.not_in_lower_case:
            return False
        if self._is_name_word(s, at + 1):
            return True
        if not self.titles.take_articles:
            return False
        # Titles that are usually in lower case may lead on to a name: "monsieur le comte de Vere".
        following = at + 1 + s.is_definite_article(at + 1)
        if title.name in self.titles.addresses and fold(s.word(following)) in self.spellings:
            is_title = s.words[following].istitle() and following > at + 1
            return is_title or self._opens_with_title(s, following)
        leads_on = title.name in self.titles.before_particles and not s.hyphen(at + 1)
        if not leads_on or s.word(at + 1) in self.grammar.definite_articles:
            return False
        return self._word_after_particles(s, at, at + 1, only_titles=True) is not None

    def _is_name_word(self, s: Tagged, at: int) -> bool:
        token, casing, known = s.words[at], self.casing, self.known
        if not capitalised(token):
            return False
        word = fold(token)
        if CONCEALED.fullmatch(token):
            return word[0] not in known.function_words
        if len(word) == 1:  # an initial
            return token[-1] == "." and at + 1 < len(s.words) and capitalised(s.words[at + 1])
        lower, capital, tagged_name = casing.lower[word], casing.capital[word], s.tags[at] == "NNP"
        if token in self.names.last_words:
            return not casing.forced(s, at) and s.words[at - 1].istitle()
        if word in known.function_words:
            return word in known.first_names and tagged_name and capital > 2
        if not casing.forced(s, at):
            return True
        if (word, fold(s.word(at + 1))) in casing.pairs and capitalised(s.words[at + 1]):
            return word not in self.names.epithets or capital > 5
        if token.isupper() and at and (fold(s.words[at - 1]), word) in casing.pairs:
            return True
        if not lower:
            listed = word in known.first_names
            if capital > (1 if known.knows(word) and not listed else 0):
                return True
            # Without a dictionary, any word that opens a sentence could seem unheard of.
            unheard_of = listed or (known.has_dictionary and not known.knows(word))
            return tagged_name and unheard_of and not token.isupper()
        if s.tags[at] == "MD" or word in self.names.epithets:
            return False
        return capital >= 2 * lower or (tagged_name and capital >= 3 and 4 * capital >= lower)

    def _extend(self, s: Tagged, first: int) -> int:
        stop = first + 1
        while stop - first < LONGEST_NAME and (at := self._next_word(s, first, stop)) is not None:
            stop = at + 1
        if stop < len(s.words) and _REGNAL.fullmatch(s.words[stop]):
            stop += 1
        elif _SERIAL.match(s.text, s.end(stop - 1)):  # in place of a surname: "Unit 4-117"
            stop += 3
        return stop

    def _next_word(self, s: Tagged, first: int, stop: int) -> int | None:
        """Where the name that fills `first:stop` goes on, past any linking words."""
        particles, articles = self.names.particles, self.grammar.definite_articles
        only_titles = all(
            fold(w) in self.spellings or w in particles or w in articles
            for w in s.words[first:stop]
        )
        if s.hyphen(stop):
            linked = s.hyphen(stop + 2) and s.words[stop + 1] in articles | particles
            at = stop + (3 if linked else 1)
            return at if capitalised(s.words[at]) and len(s.words[at]) > 1 else None
        if only_titles and self.titles.take_articles:
            at = stop + s.is_definite_article(stop)
            is_title = s.word(at).islower() and fold(s.word(at)) in self.spellings
            if is_title and self._opens_with_title(s, at):
                return at
        return self._word_after_particles(s, first, stop, only_titles)

    def _word_after_particles(
        self, s: Tagged, first: int, stop: int, only_titles: bool
    ) -> int | None:
        at = stop
        if s.word(at) in self.grammar.of and only_titles and capitalised(s.words[first]):
            at += 1
        while at < min(len(s.words), stop + 3) and self._is_particle(s, at):
            at += 2 if s.hyphen(at + 1) else 1
        if at >= len(s.words) or not capitalised(s.words[at]):
            return None
        word = fold(s.words[at])
        if at > stop and not only_titles and word in self.names.places | self.names.invoked:
            return None  # "il ramena Anne de Paris"
        if word in self.spellings and not only_titles and len(word) > 1:
            # It ends this name ("the Red Queen") unless it begins the next.
            begins = at + 1 < len(s.words) and capitalised(s.words[at + 1])
            return None if begins or self.spellings[word].name in self.titles.addresses else at
        abbreviated = s.words[at - 1][-1] == "." and word not in self.known.function_words
        return at if (abbreviated and only_titles) or self._is_name_word(s, at) else None

    def _is_particle(self, s: Tagged, at: int) -> bool:
        token, particles = s.words[at], self.names.particles
        if token in particles:
            return token not in self.names.capitalised_particles
        # "La Fayette" is one name where the book writes it so inside a sentence.
        word, following = fold(token), fold(s.word(at + 1))
        is_article = word in particles and word in self.known.function_words
        return is_article and (word, following) in self.casing.pairs
