"""Carrying a cast over to a page about the book, which spells names in its own way."""

import re
from collections import Counter
from collections.abc import Sequence
from difflib import get_close_matches

from aficionados.dataset.annotate import words as closed
from aficionados.dataset.annotate.cast import Character, within
from aficionados.dataset.annotate.corrections import Correction, owner
from aficionados.dataset.annotate.evidence import Usage, gather, gender, people, singulars
from aficionados.dataset.annotate.lexicon import lexicon
from aficionados.dataset.annotate.names import Casing, Name, Span, find_spans, read_casing
from aficionados.dataset.annotate.tagging import Tagged, tokenise

_TRANSLITERATIONS = (
    ("tch", "ch"), ("kh", "h"), ("ph", "f"), ("ck", "k"), ("ou", "u"), ("x", "ks"), ("ff", "v"),
    ("y", "i"), ("j", "i"), ("-", ""), ("'", ""),
)  # fmt: skip
_ABOUT_THE_BOOK = re.compile(
    r"(?i)\b(novel|novella|book|film|movie|play|edition|publi|adapt|translat|version|opera|series"
    r"|wrote|written|writing|musical|review|critic|title|television|production)"
)


def page_spans(
    sentences: Sequence[Tagged],
    title: str,
    cast: Sequence[Character],
    usages: dict[Name, Usage],
    persons: set[Name],
    novel: Casing,
    corrections: Sequence[Correction],
) -> dict[Span, Character | None]:
    """Every person's name on the page, with its character if it has one."""
    own = read_casing(sentences)
    casing = Casing(own.lower + novel.lower, own.capital + novel.capital, own.pairs, frozenset())
    found = gather(sentences, find_spans(sentences, casing))
    linker = _Linker(cast, usages, persons)
    spelt = {
        name: owner(cast, names[0])
        for action, names in corrections
        if action == "page"
        for name in names[1:]
    }
    others = people(found, casing)
    others |= {name for name in found if _may_be_person(name, casing, usages, persons)}
    surnames = {name.words[-1] for name in others if len(name.words) > 1}
    title_words = [closed.fold(word) for word in tokenise(title).words]
    spans: dict[Span, Character | None] = {}
    for name, usage in found.items():
        character = spelt[name] if name in spelt else linker.link(name)
        named = name in others or (len(name.words) == 1 and _surname(name, surnames, casing))
        if character is None and not (named or name in persons or name in spelt):
            continue
        for span in usage.spans:
            is_title = _is_book_title(sentences[span.sentence], span, title_words)
            spans[span] = None if is_title else character
    return spans


def _surname(name: Name, surnames: set[str], casing: Casing) -> bool:
    word = name.words[0]
    return word in surnames and not casing.ordinary(word) and word not in lexicon().peoples


def _may_be_person(
    name: Name, casing: Casing, usages: dict[Name, Usage], persons: set[Name]
) -> bool:
    """A page names most people once, so a word that no dictionary has is evidence enough."""
    known = lexicon()
    if (name in usages and name not in persons) or not name.words:
        return False
    if (kind := known.proper.get("_".join(name.words))) is not None:
        return kind == "person" and name.words[-1] not in known.peoples
    if len(name.words) > 1 and name.words[-1] in closed.PLACE_HEADS:
        return False
    return any(
        not (known.knows(word) or casing.lower[word] or word in known.peoples)
        and known.proper.get(word, "person") == "person"
        and not any(map(str.isdigit, word))
        for word in name.words
    )


def _is_book_title(s: Tagged, span: Span, title: list[str]) -> bool:
    """ "Emma is a novel" does not mention Emma."""
    words = [closed.fold(word) for word in s.words]
    title = [word for word in title if word != "'s"]
    starts = range(max(span.stop - len(title), 0), span.first + 1)
    if not any(words[at : at + len(title)] == title for at in starts):
        return False
    return len(title) > span.stop - span.first + 1 or bool(_ABOUT_THE_BOOK.search(s.text))


def _sound(word: str) -> str:
    for letters, replacement in _TRANSLITERATIONS:
        word = word.replace(letters, replacement)
    return re.sub(r"(.)\1+", r"\1", word)


class _Linker:
    def __init__(
        self, cast: Sequence[Character], usages: dict[Name, Usage], persons: set[Name]
    ) -> None:
        self.cast, self.usages, self.persons = cast, usages, persons
        counts: Counter[str] = Counter()
        for name in sorted(persons):
            counts.update(dict.fromkeys(name.words, len(usages[name].spans)))
        self.words = set(counts)
        self.sounds = {_sound(word): word for word, _ in reversed(counts.most_common())}

    def link(self, name: Name) -> Character | None:
        if name in self.usages and name not in self.persons:
            return None
        name = Name(name.title, tuple(map(self._respell, name.words)))
        if name in self.persons:
            holder = owner(self.cast, name)
            held = len(holder.spans[name]) if holder else 0
            return holder if held >= 0.6 * len(self.usages[name].spans) else None
        if not name.words:
            return None
        fits = sorted((c for c in self.cast if self._fits(c, name)), key=len, reverse=True)
        if not fits and len(name.words) > 1:
            fits = self._by_halves(name)
        return fits[0] if fits and (len(fits) == 1 or len(fits[0]) > 5 * len(fits[1])) else None

    def _respell(self, word: str) -> str:
        if word in self.words or singulars(word) & self.words:
            return word
        sound = _sound(word)
        if sound in self.sounds and not lexicon().knows(word):
            return self.sounds[sound]
        if len(word) < 6 or lexicon().knows(word) or word in lexicon().proper:
            return word
        alike = (known for known in self.sounds if known[:1] == sound[:1])
        close = get_close_matches(sound, alike, n=1, cutoff=0.86)
        return self.sounds[close[0]] if close else word

    def _fits(self, character: Character, name: Name) -> bool:
        if name.title and {gender(name), character.gender} == {"m", "f"}:
            return False
        words = {word for alias in character.spans for word in alias.words}
        titles = {alias.title for alias in character.spans} & closed.STATIONS
        if len(name.words) == 1 and name.title in closed.STATIONS and titles - {name.title}:
            return False
        return words.issuperset(name.words) or any(
            len(alias.words) > 1 and within(alias.words, name.words) and len(name.words) < 5
            for alias in character.spans
        )

    def _by_halves(self, name: Name) -> list[Character]:
        """A page gives in full a name that the book does not: "Mary" with the family's surname."""
        holder = owner(self.cast, Name("", name.words[:1]))
        if holder is None or any(len(alias.words) > 1 for alias in holder.spans):
            return []
        surnames = {
            n.words[-1] for c in self.cast if len(c) > 10 for n in c.spans if n.title and n.words
        }
        return [holder] if name.words[-1] in surnames else []
