"""Find which names are spoken aloud, and who is there to answer to them.

A narrator may always write "Anne" of a woman whom other people call "Mrs. Vere". What links the
two names is that Anne is in the room whenever somebody says "Good morning, Mrs. Vere".
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from aficionados.annotate.character import Character
from aficionados.annotate.evidence import Usages, follows_a_speech
from aficionados.annotate.names import Name, Span
from aficionados.annotate.tokens import Tagged

EARSHOT = 8  # sentences on either side of a quotation, in which its hearer is looked for
REPLY_WITHIN = 2  # sentences after a quotation
FIRST_PERSON_SHARE = 0.08  # of sentences with an "I" outside quotations, in a first-person story
_BEFORE_OPENING = " ([-—–_"
_BEFORE_ADDRESS = frozenset(("", ",", '"', "'", "¡", "¿"))
_AFTER_ADDRESS = frozenset(("!", "?", ",", ".", ";", ":"))

Place = tuple[int, int]  # a sentence, and a token of it


class Quotation(NamedTuple):
    """One speech, from its opening mark to its closing one."""

    start: Place
    end: Place


class Address(NamedTuple):
    """A name said to its bearer, as in "Sit down, Anne", and whom the narrator names round it."""

    sentence: int
    speakers: list[Span]
    hearers: list[Span]  # nearest first, without those of the other gender
    to_narrator: bool  # somebody else says it, and "I" is the next to speak or act


class Dialogue:
    """A book's speeches, and the names in and around them.

    Args:
        sentences: The book.
        paragraph_starts: The numbers of the sentences that open a paragraph.
        usages: Every name in the book.
        genders: The gender of every person's name.
    """

    def __init__(
        self,
        sentences: Sequence[Tagged],
        paragraph_starts: Sequence[int],
        usages: Usages,
        genders: Mapping[Name, str],
    ) -> None:
        self.sentences, self._genders = sentences, genders
        quoted = max((list(_quotations(sentences, mark)) for mark in "\"'"), key=len)
        self._quotations = sorted([*quoted, *_dashed_speeches(sentences, paragraph_starts)])
        self._starts = [quotation.start for quotation in self._quotations]
        self._narrated: dict[int, list[Span]] = defaultdict(list)
        said = {}
        for span in sorted(span for name in genders for span in usages[name].spans):
            quotation = self._around((span.sentence, span.first))
            if quotation and not _interrupts_a_speech(sentences[span.sentence], span):
                said[span] = quotation
            else:
                self._narrated[span.sentence].append(span)
        self._addresses = {
            span: self._address(span, quotation)
            for span, quotation in said.items()
            if _set_off(sentences[span.sentence], span)
        }

    @cached_property
    def first_person(self) -> bool:
        """Whether the story is told by an "I"."""
        count = len(self.sentences)
        return sum(map(self._narrates_as_i, range(count))) > FIRST_PERSON_SHARE * count

    def narrated(self, character: Character) -> int:
        """Count a character's mentions that are outside speeches."""
        return sum(span in self._narrated.get(span.sentence, ()) for span in character.mentions())

    def addresses(self, character: Character) -> list[Address]:
        """Return the places where a character is addressed by name."""
        return [self._addresses[span] for span in character.mentions() if span in self._addresses]

    def answered(self, called: Character, other: Character) -> list[int]:
        """Return the sentences where one name is called, and only the other is there to answer."""
        return sorted(
            sentence
            for sentence, speakers, hearers, _ in self.addresses(called)
            if hearers
            and other.holds(hearers[0])
            and not any(map(called.holds, hearers))
            and not any(map(other.holds, speakers))
        )

    def answers(self, called: Character, other: Character) -> int:
        """Count the sentences that `answered` returns."""
        return len(self.answered(called, other))

    def _around(self, place: Place) -> Quotation | None:
        at = bisect_right(self._starts, place)
        return self._quotations[at - 1] if at and place < self._quotations[at - 1].end else None

    def _address(self, span: Span, quotation: Quotation) -> Address:
        first, last = quotation.start[0], quotation.end[0]
        beside = (other for index in {first, last} for other in self._narrated.get(index, ()))
        speakers = [other for other in beside if _speaks(self.sentences[other.sentence], other)]
        hearers = [
            other
            for step in range(EARSHOT + 1)
            for index in (last + step, first - step)
            for other in self._narrated.get(index, ())
            if {self._genders[span.name], self._genders[other.name]} != {"m", "f"}
            and all(other.name != speaker.name for speaker in speakers)
        ]
        by_narrator = not speakers and (self._narrates_as_i(first) or self._narrates_as_i(last))
        to_narrator = not by_narrator and self._narrator_follows(last)
        return Address(span.sentence, speakers, hearers, to_narrator)

    def _narrator_follows(self, sentence: int) -> bool:
        for index in range(sentence + 1, sentence + REPLY_WITHIN + 1):
            if self._narrates_as_i(index):
                return True
            if index in self._narrated:
                break
        return False

    def _narrates_as_i(self, index: int) -> bool:
        if index >= len(self.sentences):
            return False
        s = self.sentences[index]
        pronouns = s.language.grammar.first_person
        return not pronouns.isdisjoint(s.words) and any(
            word in pronouns and not self._around((index, at)) for at, word in enumerate(s.words)
        )


def _set_off(s: Tagged, span: Span) -> bool:
    grammar, dashes = s.language.grammar, s.language.sentences.dashes
    before = _BEFORE_ADDRESS | dashes | grammar.endearments | grammar.calls
    return s.word(span.first - 1) in before and s.word(span.stop) in _AFTER_ADDRESS | dashes


def _speaks(s: Tagged, span: Span) -> bool:
    verbs = s.language.grammar.speech_verbs
    return s.word(span.first - 1) in verbs or s.word(span.stop) in verbs


def _interrupts_a_speech(s: Tagged, span: Span) -> bool:
    """Whether a name is the speaker's, where no mark closes the speech: "— Oui, dit Anne"."""
    first = span.first - s.is_definite_article(span.first - 1)
    return s.language.sentences.dashes_open_speech and follows_a_speech(s, first)


def _dashed_speeches(sentences: Sequence[Tagged], starts: Sequence[int]) -> Iterator[Quotation]:
    """The paragraphs that open with a dash, in a language that marks speech so."""
    for first, stop in pairwise([*starts, len(sentences)]):
        marks = sentences[first].language.sentences
        if marks.dashes_open_speech and sentences[first].word(0) in marks.dashes:
            yield Quotation((first, 0), (stop - 1, len(sentences[stop - 1].words)))


def _quotations(sentences: Sequence[Tagged], mark: str) -> Iterator[Quotation]:
    """A mark opens or closes by the spaces round it, so one missing mark upsets no later ones."""
    start: Place | None = None
    for index, s in enumerate(sentences):
        if mark not in s.words:
            continue
        for at in (at for at, word in enumerate(s.words) if word == mark):
            offset = s.starts[at]
            before, after = s.text[offset - 1 : offset], s.text[offset + 1 : offset + 2]
            rules, written = s.language.sentences, s.text[offset]
            if written in rules.spaced_marks:
                opens = written in rules.opening_marks
            else:
                opens = before in _BEFORE_OPENING and bool(after.strip())
            if opens:
                start = start or (index, at)
            elif start and (mark == '"' or not before.isalpha()):  # not "the horses' feed"
                yield Quotation(start, (index, at))
                start = None
