"""Speakers' tags, which say who speaks and are no part of any sentence."""

import re
from collections import Counter
from collections.abc import Iterator

from aficionados.text.headings import is_numbered
from aficionados.text.layout import Paragraph
from aficionados.text.sentences import TITLES, Span, sentence_spans

_TITLE = rf"(?i:{'|'.join(TITLES)})"
_WORD = (
    rf"(?:{_TITLE}\. ?|[A-Z]\. (?=[A-Z]{{2}})"
    rf"|(?!{_TITLE}\.)(?:\d\w\w|[A-ZÀ-Þ][\w'’-]*+)(?:,? (?:and |of |the )?)??)"
)
_DIRECTION = r"(?:\([^()]{1,600}+\)|\[[^\[\]]{1,600}+\])"
_TAG = re.compile(
    rf"_?(?P<name>{_WORD}{{1,5}}?)(?<![ ,.])"
    rf"(?:_?\s*+{_DIRECTION}[.:]?|[.:]_?|(?<=[A-Z]{{2}})(?=\n))(?:\s++|--|—|\Z|(?<=\])!+)"
)
# Where a tag may stand inside a paragraph: after a finished or broken-off speech.
_TURN = re.compile(r"""(?:[.?!:\])]["'”’_]?\s++|(?:--|—)\s*+)(?=_?[A-Z])""")


def _name(tag: re.Match[str]) -> str:
    return tag["name"].strip("_")


def find_speakers(paragraphs: list[Paragraph]) -> frozenset[str]:
    """The names that keep opening speeches. Empty unless the text is a play."""
    tags = (_TAG.match(p.text) for p in paragraphs if not is_numbered(p.text))
    counts = Counter(_name(tag) for tag in tags if tag and tag.end() < len(tag.string))
    speakers = {name: count for name, count in counts.items() if count > 1}
    is_play = len(speakers) > 1 and sum(speakers.values()) * 4 > len(paragraphs)
    return frozenset(speakers if is_play else ())


def opening_tag(text: str, speakers: frozenset[str]) -> int:
    """The length of the tag that opens a paragraph. A novel's scene has tags in capitals."""
    tag = _TAG.match(text)
    if not tag:
        return 0
    name = _name(tag)
    if name in speakers or (name.isupper() and len(name) > 2):
        return tag.end()
    has_one_speech = speakers and not all(map(str.isupper, speakers)) and tag.end() < len(text)
    return tag.end() if has_one_speech else 0


def speech_spans(text: str, start: int, end: int, speakers: frozenset[str]) -> Iterator[Span]:
    """The sentences of a paragraph, less its tags, including those of run-together speeches."""
    start += opening_tag(text[start:end], speakers)
    for turn in _TURN.finditer(text, start, end) if speakers else ():
        tag = _TAG.match(text, turn.end(), end)
        if not tag or turn.start() < start or tag.end() == end or _name(tag) not in speakers:
            continue
        # "Mrs. Lee. Come in" may be a sentence that ends in a name.
        if not re.search(rf"\b{_TITLE}\Z", text[max(0, turn.start() - 8) : turn.start()]):
            yield from sentence_spans(text, start, turn.end())
            start = tag.end()
    yield from sentence_spans(text, start, end)
