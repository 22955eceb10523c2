"""Find the spans that may be names, each whole and with its title."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from aficionados.annotate.casing import Casing, capitalised
from aficionados.annotate.lexicon import Lexicon
from aficionados.annotate.tokens import Tagged, tokenise
from aficionados.core.language import ENGLISH, Language, fold

LONGEST_NAME = 12  # tokens
WELL_KNOWN = 10  # mentions from which a word is a name by itself, and no piece of a rare one
# A particle is part of a name if nearly every mention has it, often where no noun comes first.
WITH_PARTICLE, UNGOVERNED = 0.8, 0.3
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


def find_spans(sentences: Sequence[Tagged], casing: Casing, known: Lexicon) -> list[Span]:
    """Find every run of capitalised words, titles and particles, in the order of the text."""
    finder = _Finder(casing, known)
    spans = [
        Span(index, first, stop, name)
        for index, sentence in enumerate(sentences)
        for first, stop in finder.runs(sentence)
        if (name := _parse(sentence.words[first:stop], known.language)) != Name("", ())
    ]
    return _with_own_particles(list(_cut_neighbours(spans, sentences, known)), sentences)


def parse_name(wording: str, language: Language = ENGLISH) -> Name:
    """Reduce a wording, such as "Madame de Vere", to its title and its folded words."""
    return _parse(tokenise(wording, language).words, language)


def _parse(tokens: Sequence[str], language: Language) -> Name:
    titles, names, grammar = language.titles, language.names, language.grammar
    title = ""
    words: list[str] = []
    glue = False
    for at, token in enumerate(tokens):
        word, last = fold(token), at == len(tokens) - 1
        is_surname = last and title and word in titles.also_surnames
        is_particle = word in names.particles
        if word == "-":
            glue = bool(words) and grammar.definite_articles.isdisjoint(tokens[at - 1 : at + 2])
        elif glue:
            words[-1] += "-" + ("st" if word in names.saints else word)
            glue = False
        elif word in titles.spellings and not words and not is_surname:
            # Of "Rev. Mr." or "Monsieur le Baron", keep the one that says more.
            title = title if title and word in ("mr", "m") else titles.spellings[word].name
        elif word in names.saints and not last:
            words.append("st")
            glue = True
        elif word in grammar.definite_articles | grammar.of or (is_particle and not last):
            continue
        elif len(word) > 1 or word.isdigit() or (last and (title or words)):
            words.append(word[2:] if word[:2] in ("d'", "l'") else word)
    return Name(title, tuple(words))


def _cut_neighbours(
    spans: list[Span], sentences: Sequence[Tagged], known: Lexicon
) -> Iterator[Span]:
    """Cut in two a rare pair of well-known names, as in "she told Anne Jane was out"."""
    counts = Counter(span.name for span in spans)
    surnames = {n.words[-1] for n in counts if n.words and n.title in ("mr", "mrs", "dr", "miss")}
    seconds = {n.words[0] for n in counts if len(n.words) > 1} | known.peoples
    prepositions = known.language.grammar.weak_locatives
    for span in spans:
        halves = [Name("", (word,)) for word in span.name.words]
        between = sentences[span.sentence].words[span.first + 1 : span.stop - 1]
        if (
            len(halves) == 2
            and not span.name.title
            and prepositions.issuperset(between)  # "il éloigna Anne de Jeanne"
            and counts[span.name] == 1
            and min(counts[half] for half in halves) >= WELL_KNOWN
            and (last := span.name.words[1]) not in surnames
            and (
                last in seconds or last in known.first_names or last in known.language.names.places
            )
        ):
            yield span._replace(stop=span.first + 1, name=halves[0])
            yield span._replace(first=span.stop - 1, name=halves[1])
        else:
            yield span


def _with_own_particles(spans: list[Span], sentences: Sequence[Tagged]) -> list[Span]:
    """Take in the particle of "d'Artagnan", but not the preposition of "le chapeau d'Anne"."""
    counts = Counter(span.name for span in spans)
    after_particle = defaultdict(list)
    for earlier, span in zip([None, *spans], spans, strict=False):
        s = sentences[span.sentence]
        particle, names = s.word(span.first - 1), s.language.names
        taken = earlier and earlier.sentence == span.sentence and earlier.stop == span.first
        is_preposition = particle in s.language.grammar.tagging.prepositions
        if particle in names.particles and is_preposition and not (span.name.title or taken):
            after_particle[span.name, particle].append(span)
    longer = set()
    for (name, _), found in after_particle.items():
        free = sum(_starts_a_phrase(sentences[span.sentence], span.first - 1) for span in found)
        if len(found) >= WITH_PARTICLE * counts[name] and free >= max(2, UNGOVERNED * len(found)):
            longer.update(found)
    return [span._replace(first=span.first - 1) if span in longer else span for span in spans]


def _starts_a_phrase(s: Tagged, at: int) -> bool:
    before = s.word(at - 1)
    return (
        not before.isalpha() or s.tag(at - 1) == "IN" or before in s.language.grammar.speech_verbs
    )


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
            describes = s.word(at) in names.epithets or self.known.is_nation(s.word(at))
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
        if _SERIAL.match(s.text, s.end(stop - 1)):  # in place of a surname: "Unit 4-117"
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
        while at < min(len(s.words), stop + 3) and self._is_particle(s.words[at]):
            at += 1
        if at >= len(s.words) or not capitalised(s.words[at]):
            return None
        word = fold(s.words[at])
        if word in self.spellings and not only_titles and len(word) > 1:
            # It ends this name ("the Red Queen") unless it begins the next.
            begins = at + 1 < len(s.words) and capitalised(s.words[at + 1])
            return None if begins or self.spellings[word].name in self.titles.addresses else at
        abbreviated = s.words[at - 1][-1] == "." and word not in self.known.function_words
        return at if (abbreviated and only_titles) or self._is_name_word(s, at) else None

    def _is_particle(self, token: str) -> bool:
        return token in self.names.particles and token not in self.names.capitalised_particles
