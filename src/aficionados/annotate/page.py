"""Find the cast in a page about the book, which may spell their names in its own way."""

import re
from collections import Counter
from collections.abc import Sequence
from difflib import get_close_matches

from aficionados.annotate.casing import Casing, read_casing
from aficionados.annotate.cast import within
from aficionados.annotate.character import Character
from aficionados.annotate.corrections import Correction, owner
from aficionados.annotate.evidence import Usages, gather, gender
from aficionados.annotate.lexicon import Lexicon
from aficionados.annotate.names import Name, Span
from aficionados.annotate.people import people, singulars
from aficionados.annotate.spans import find_spans
from aficionados.annotate.tokens import Tagged, tokenise
from aficionados.core.language import any_of, fold

_TRANSLITERATIONS = (
    ("tch", "ch"), ("kh", "h"), ("ph", "f"), ("ck", "k"), ("ou", "u"), ("x", "ks"), ("ff", "v"),
    ("y", "i"), ("j", "i"), ("-", ""), ("'", ""),
)  # fmt: skip


def page_spans(
    sentences: Sequence[Tagged],
    title: str,
    cast: Sequence[Character],
    usages: Usages,
    persons: set[Name],
    novel: Casing,
    corrections: Sequence[Correction],
    known: Lexicon,
) -> dict[Span, Character | None]:
    """Find every person's name on a page, with its character if it has one.

    Args:
        sentences: The page.
        title: The book's title, which may hold a name that is then no mention.
        cast: The book's characters.
        usages: Every name in the book.
        persons: The names in the book that are people's.
        novel: How the book uses capitals.
        corrections: Those with the action `page` apply here.
        known: The lexicon of the book's language.
    """
    own = read_casing(sentences)
    casing = Casing(own.lower + novel.lower, own.capital + novel.capital, own.pairs, frozenset())
    found = gather(sentences, find_spans(sentences, casing, known))
    linker = _Linker(cast, usages, persons, known)
    spelt = {
        name: owner(cast, names[0])
        for action, names, _ in corrections
        if action == "page"
        for name in names[1:]
    }
    others = _other_people(found, casing, known)
    title_words = [fold(word) for word in tokenise(title, known.language).words]
    spans: dict[Span, Character | None] = {}
    for name, usage in found.items():
        character = spelt[name] if name in spelt else linker.link(name)
        named = name in others and not _is_thing(name, usages, persons)
        if character is None and not (named or name in persons or name in spelt):
            continue
        for span in usage.spans:
            is_title = _is_book_title(sentences[span.sentence], span, title_words)
            spans[span] = None if is_title else character
    return spans


def _is_thing(name: Name, usages: Usages, persons: set[Name]) -> bool:
    """Whether the book itself uses this name often, and not for a person."""
    return name in usages and name not in persons and len(usages[name].spans) > 5


def _other_people(found: Usages, casing: Casing, known: Lexicon) -> set[Name]:
    """Authors, critics and actors, with the surnames that they go by afterwards."""
    names = people(found, casing, known) | {n for n in found if _may_be_person(n, casing, known)}
    calendar = known.language.names.calendar
    surnames = {
        name.words[-1]
        for name in names
        if len(name.words) > 1 and name.words[0] in known.first_names
    }

    def plausible(name: Name) -> bool:
        if name.title or len(name.words) != 1:
            return name in names
        word = name.words[0]
        if word in known.peoples or word in calendar or casing.ordinary(word):
            return bool(found[name].signs["speaks"]) and name in names
        if known.proper.get(word) == "place":
            return word in surnames and found[name].agency > found[name].share("place")
        return word in surnames or name in names

    return set(filter(plausible, found))


def _may_be_person(name: Name, casing: Casing, known: Lexicon) -> bool:
    """A page names most people once, so a word that no dictionary has is evidence enough."""
    if (kind := known.proper.get("_".join(name.words))) is not None:
        return kind == "person" and name.words[-1] not in known.peoples
    if len(name.words) > 1 and name.words[-1] in known.language.names.place_heads:
        return False
    return any(
        not (known.knows(word) or casing.lower[word] or word in known.peoples)
        and known.proper.get(word, "person") == "person"
        and not any(map(str.isdigit, word))
        for word in name.words
    )


def _is_book_title(s: Tagged, span: Span, title: list[str]) -> bool:
    """Whether a name is part of the book's title, as in "Anne Vere is a novel"."""
    title = [word for word in title if word not in s.language.grammar.genitives]
    starts = range(max(span.stop - len(title), 0), span.first + 1)
    if not any(list(map(fold, s.words[at : at + len(title)])) == title for at in starts):
        return False
    about_books = s.language.grammar.about_books or any_of(())
    is_discussed = re.search(about_books, s.text, re.IGNORECASE | re.VERBOSE) is not None
    return len(title) > span.stop - span.first + 1 or is_discussed


def _sound(word: str) -> str:
    for letters, replacement in _TRANSLITERATIONS:
        word = word.replace(letters, replacement)
    return re.sub(r"(.)\1+", r"\1", word)


class _Linker:
    def __init__(
        self, cast: Sequence[Character], usages: Usages, persons: set[Name], known: Lexicon
    ) -> None:
        self.cast, self.usages, self.persons, self.known = cast, usages, persons, known
        self.stations = known.language.titles.stations
        counts: Counter[str] = Counter()
        for name in sorted(persons):
            counts.update(dict.fromkeys(name.words, len(usages[name].spans)))
        self.words = set(counts)
        self.sounds = {_sound(word): word for word, _ in reversed(counts.most_common())}

    def link(self, name: Name) -> Character | None:
        """Return the character whom a name on the page means, if that is clear."""
        if _is_thing(name, self.usages, self.persons):
            return None
        name = Name(name.title, tuple(map(self._respell, name.words)))
        holder = self._owner(name)
        if holder and len(holder) > 10:
            return holder
        if not name.words or (name in self.persons and len(self.usages[name].spans) > 5):
            return None
        fits = sorted((c for c in self.cast if self._fits(c, name)), key=len, reverse=True)
        if len(name.words) > 1 and (not fits or len(fits[0]) <= 5):
            fits = self._by_halves(name)
        return fits[0] if fits and (len(fits) == 1 or len(fits[0]) > 5 * len(fits[1])) else None

    def _respell(self, word: str) -> str:
        if word in self.words or singulars(word) & self.words:
            return word
        sound = _sound(word)
        if sound in self.sounds and not self.known.knows(word):
            return self.sounds[sound]
        if len(word) < 6 or self.known.knows(word) or word in self.known.proper:
            return word
        alike = (other for other in self.sounds if other[:1] == sound[:1])
        close = get_close_matches(sound, alike, n=1, cutoff=0.86)
        return self.sounds[close[0]] if close else word

    def _fits(self, character: Character, name: Name) -> bool:
        if name.title and {gender(name, self.known), character.gender} == {"m", "f"}:
            return False
        words = {word for alias in character.spans for word in alias.words}
        titles = {alias.title for alias in character.spans} & self.stations
        if len(name.words) == 1 and name.title in self.stations and titles - {name.title}:
            return False
        return words.issuperset(name.words) or any(
            len(alias.words) > 1 and within(alias.words, name.words) and len(name.words) < 5
            for alias in character.spans
        )

    def _by_halves(self, name: Name) -> list[Character]:
        """A page gives in full a name that the book does not: "Anne" with the family's surname."""
        first, last = name.words[0], name.words[-1]
        if last not in self.words:
            return []
        by_first = self._owner(Name(name.title, (first,))) or self._owner(Name("", (first,)))
        if by_first and len(by_first) > 10:
            surnames = {alias.words[-1] for alias in by_first.spans if len(alias.words) > 1}
            patronymics = all(map(self.known.language.names.patronymic_gender, surnames))
            return [by_first] if (last in surnames or patronymics) and name.title != "mrs" else []
        by_last = self._owner(Name("", (last,)))
        if by_last is None or {gender(name, self.known), by_last.gender} == {"m", "f"}:
            return []
        return [by_last] if all(alias.words in ((), (last,)) for alias in by_last.spans) else []

    def _owner(self, name: Name) -> Character | None:
        """The character that clearly has this name in the book."""
        holder = owner(self.cast, name)
        clear = holder and len(holder.spans[name]) >= 0.6 * len(self.usages[name].spans)
        return holder if clear else None
