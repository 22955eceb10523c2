"""Speakers' tags in a play, which say who speaks and are no part of any sentence."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache

from aficionados.core.language import language_or_english
from aficionados.text.headings import is_numbered
from aficionados.text.sentences import Span, sentence_spans

_DIRECTION = r"(?:\([^()]{1,600}+\)|\[[^\[\]]{1,600}+\])"
# Where a tag may stand inside a paragraph: after a finished or broken-off speech.
_TURN = re.compile(r"""(?:[.?!:\])]["'”’_]?\s++|(?:--|—)\s*+)(?=_?[A-Z])""")


class Speakers:
    """The names that keep opening speeches in a book.

    Attributes:
        names: Those names. There are none unless the book is a play.
    """

    def __init__(self, paragraphs: Sequence[str], language: str) -> None:
        self._language = language
        self._tag, self._final_title = _patterns(language)
        tags = (self._tag.match(text) for text in paragraphs if not is_numbered(text, language))
        counts = Counter(_name(tag) for tag in tags if tag and tag.end() < len(tag.string))
        repeated = {name: count for name, count in counts.items() if count > 1}
        is_play = len(repeated) > 1 and sum(repeated.values()) * 4 > len(paragraphs)
        self.names = frozenset(repeated if is_play else ())

    def opening_tag(self, text: str) -> int:
        """Give the length of the tag that opens a paragraph. In a novel, a tag is in capitals."""
        tag = self._tag.match(text)
        if not tag:
            return 0
        name = _name(tag)
        if name in self.names or (name.isupper() and len(name) > 2):
            return tag.end()
        # Where tags are not in capitals, a minor role may speak only once.
        has_plain_tags = self.names and not all(map(str.isupper, self.names))
        return tag.end() if has_plain_tags and tag.end() < len(text) else 0

    def sentence_spans(self, text: str, start: int, end: int) -> Iterator[Span]:
        """Yield a paragraph's sentences without its tags, even if speeches are run together."""
        start += self.opening_tag(text[start:end])
        for turn in _TURN.finditer(text, start, end) if self.names else ():
            tag = self._tag.match(text, turn.end(), end)
            if not tag or turn.start() < start or tag.end() == end or _name(tag) not in self.names:
                continue
            # "Mrs. Lee. Come in" may be a sentence that ends in a name.
            if not self._final_title.search(text[max(0, turn.start() - 8) : turn.start()]):
                yield from sentence_spans(text, start, turn.end(), self._language)
                start = tag.end()
        yield from sentence_spans(text, start, end, self._language)


@cache
def _patterns(language: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """Compile the patterns of a speaker's tag, and of a title such as "Mrs" at a text's end."""
    title = rf"(?i:{'|'.join(map(re.escape, language_or_english(language).sentences.titles))})"
    word = (
        rf"(?:{title}\. ?|[A-Z]\. (?=[A-Z]{{2}})"
        rf"|(?!{title}\.)(?:\d\w\w|[A-ZÀ-Þ][\w'’-]*+)(?:,? (?:and |of |the )?)??)"
    )
    tag = (
        rf"_?(?P<name>{word}{{1,5}}?)(?<![ ,.])"
        rf"(?:_?\s*+{_DIRECTION}[.:]?|[.:]_?|(?<=[A-Z]{{2}})(?=\n))(?:\s++|--|—|\Z|(?<=\])!+)"
    )
    return re.compile(tag), re.compile(rf"\b{title}\Z")


def _name(tag: re.Match[str]) -> str:
    return tag["name"].strip("_")
