"""Cut running text into sentences, by the abbreviations and marks of its language."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from aficionados.core.context import DEFAULT_LANGUAGE
from aficionados.core.language import any_of, language_or_english
from aficionados.core.records import Sentence
from aficionados.text.natural import sentence_text

Span = tuple[int, int]

_LAST_WORD = re.compile(r"[^\W_]+\Z")
_TWO_INITIALS = re.compile(r"\b[A-Z](?:\.\.\.|…) [A-Z](?:\.\.\.|…)")  # M. de G... M...
_CONTENT = re.compile(r"\S(?:.*\S)?", re.DOTALL)
_LETTER = re.compile(r"[^\W\d_]")

# Past this length a stretch is taken to lack punctuation, and is cut into pieces.
LONGEST_SENTENCE = 5000
_PIECE = 400


def sentence_spans(
    text: str, start: int, end: int, language: str = DEFAULT_LANGUAGE
) -> Iterator[Span]:
    """Yield the offsets of each sentence in `text[start:end]`, perhaps with spaces at its edges."""
    splitter = _splitter(language)
    for stop in splitter.stops.finditer(text, start, end):
        if splitter.ends_sentence(text, stop):
            yield from _pieces(text, start, stop.end("closers"))
            start = stop.end()
    yield from _pieces(text, start, end)


def only_seems_finished(line: str, following: str, language: str = DEFAULT_LANGUAGE) -> bool:
    """Whether a line's last mark is an abbreviation's, or is followed by "Ann asked"."""
    splitter = _splitter(language)
    if line.endswith("."):
        return splitter.is_abbreviation(line, len(line) - 1)
    return line[-2:-1] in ("?", "!") and splitter.attribution.match(following) is not None


def to_sentences(source: str, text: str, spans: Iterable[Span]) -> list[Sentence]:
    """Make sentences of spans, leaving out any that have no letter.

    Args:
        source: The book's text.
        text: The same, with spaces in place of its note marks and captions.
        spans: Offsets into both.
    """
    sentences = []
    for span in spans:
        if content := _CONTENT.search(text, *span):
            wording = sentence_text(source, *content.span())
            if _LETTER.search(wording):
                sentences.append(Sentence(wording, *content.span()))
    return sentences


class _Splitter:
    """One language's patterns for the places where a sentence may end."""

    def __init__(self, language: str) -> None:
        self.rules = rules = language_or_english(language).sentences
        self.titles = {title.lower() for title in rules.titles}
        self.attribution = re.compile(rules.attribution or any_of(()), re.VERBOSE)
        closer, opener = any_of(rules.closing_marks), any_of(rules.opening_marks)
        for mark in rules.spaced_marks:
            closer += rf"|\s{mark}" if mark in rules.closing_marks else ""
            opener = rf"{mark}\s|{opener}" if mark in rules.opening_marks else opener
        self.stops = re.compile(
            rf"(?P<stop>[.?!…。？！](?:[.?!…]|\ \.){{0,8}}+)(?P<closers>(?:{closer})*+)"
            rf"(?P<gap>\s*+(?:--++|{any_of(rules.dashes)})\s*+|\s++|(?<=[。？！]))"
            rf"(?=(?P<openers>(?:{opener}){{0,6}}+)(?P<next>\w{{1,20}}))"
        )

    def is_abbreviation(self, text: str, stop: int) -> bool:
        """Whether the full stop at an offset belongs to an abbreviation, initial or ordinal."""
        word = _word_before(text, stop)
        if word.lower() in self.rules.abbreviations:
            return True
        if len(word) == 1 and word.isalpha():
            before = text[max(0, stop - 2) : stop - 1]
            is_initial = word.isupper() and word != "I" and before not in ("'", "’")
            return before == "." or is_initial
        if word.isdigit():
            return self.rules.ordinals_have_stops and len(word) <= 2
        return word.lower() in self.titles and word[0].isupper()

    def ends_sentence(self, text: str, stop: re.Match[str]) -> bool:
        """Whether a match of `stops` is the end of a sentence."""
        following = stop["next"]
        if following[0].islower():
            return False
        if self.rules.spaced_marks and _TWO_INITIALS.match(text, stop.start() - 1):
            return False
        quoted = stop["closers"].strip("_)]")
        if stop["stop"] == "." and not quoted:
            if self.is_abbreviation(text, stop.start()):
                return following in self.rules.openers or stop["openers"] in ('"', "“", "[")
            word = _word_before(text, stop.start())
            return not (following[0].isdigit() and word.lower() in self.rules.before_numbers)
        if quoted:
            return stop["stop"] == "." or not self.attribution.match(text, stop.end())
        spaced = bool(self.rules.spaced_marks) and text[stop.start() - 1].isspace()  # Ah !
        return _word_before(text, stop.start() - spaced).lower() not in self.rules.interjections


_splitter = cache(_Splitter)


def _word_before(text: str, position: int) -> str:
    word = _LAST_WORD.search(text[max(0, position - 12) : position])
    return word[0] if word else ""


def _pieces(text: str, start: int, end: int) -> Iterator[Span]:
    if end - start > LONGEST_SENTENCE:
        while end - start > _PIECE:
            cuts = (text.rfind(mark, start + _PIECE // 4, start + _PIECE) for mark in ";\n ")
            cut = next((cut + 1 for cut in cuts if cut >= 0), start + _PIECE)
            yield start, cut
            start = cut
    yield start, end
