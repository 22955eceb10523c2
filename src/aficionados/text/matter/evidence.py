"""Whether a part of a book reads as its story, or as something about the book."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from aficionados.text import headings
from aficionados.text.headings import Kind
from aficionados.text.matter.parts import MATTER, Part, is_speech
from aficionados.text.vocabulary import pattern

# A capitalised word inside a sentence, or a name that a user has marked.
_NAME = re.compile(r"(?<=[^\W\dA-Z][ ,] |[^\W\d][^\W\dA-Z] )[A-ZÀ-Þ][^\W\d_]{2,}|\$[^\s$]+\$")
_CAST_SIZE = 12
_LEAST_CAST_MENTIONS = 3
_SAMPLE_LENGTH = 200_000  # characters
_STRAY_BOOKISH_RATE = 1 / 6000  # words to a character, as any chapter may have by chance
_LONGEST_EPIGRAPH = 1500  # characters
_SHORTEST_CHAPTER = 2000  # characters, unless the book's parts are all short
_UNMISTAKABLE = (Kind.PREFACE, Kind.APPENDIX)


class StoryEvidence:
    """What a book's story is like, against which any one of its parts can be held.

    Attributes:
        language: The book's language.
        length: The characters in all its paragraphs.
        longest_epigraph: Less prose than this, before the first chapter, is no prologue.
        has_numbered_chapters: Whether most of the text is under numbered headings.
    """

    def __init__(self, parts: Sequence[Part], language: str) -> None:
        self.language = language
        self.length = sum(len(part.text) for part in parts)
        self.longest_epigraph = min(_LONGEST_EPIGRAPH, self.length // 10)
        numbered = [part for part in parts if part.kind is Kind.NUMBERED]
        self.has_numbered_chapters = 2 * sum(len(part.text) for part in numbered) > self.length
        self._story = numbered if self.has_numbered_chapters else parts
        self._half_usual_length = self.length / max(sum(bool(p.text) for p in parts), 1) / 2
        self._bookish = pattern(r"\b<bookish>\b", language)

    def looks_the_part(self, part: Part) -> bool:
        """Tell whether a part is the front or back matter that its heading says it is."""
        if part.kind not in MATTER or 2 * len(part.text) > self.length:
            return False
        if part.kind is Kind.NOTES and len(part.notes) >= len(part.paragraphs):
            return True
        if part.heading.text and self.has_numbered_chapters:
            # With no number, it stands outside the series of chapters.
            return part.kind in _UNMISTAKABLE or not self.is_surely_story(part)
        is_short = len(part.text) < self._half_usual_length
        return (part.kind in _UNMISTAKABLE and is_short) or not self.reads_as_story(part)

    def is_surely_story(self, part: Part) -> bool:
        """Tell whether a part names the cast about as often as the story, and books no more."""
        return self.is_plain_prose(part, times=1) and self._has_cast(part, share_of_usual=0.6)

    def reads_as_story(self, part: Part) -> bool:
        """Tell whether a part is prose with the story's people or with dialogue in it."""
        if part.prose_share < 0.6 or self.is_about_books(part):
            return False
        speeches = sum(map(is_speech, part.paragraphs.values()))
        has_dialogue = speeches > max(2, len(part.paragraphs) / 5)
        return has_dialogue or self._has_cast(part, share_of_usual=0.3)

    def may_be_chapter(self, part: Part) -> bool:
        """Tell whether a part reads as story, or is at least a chapter's worth of plain prose."""
        is_long = len(part.text) >= min(_SHORTEST_CHAPTER, self._half_usual_length)
        return (is_long and self.is_plain_prose(part)) or self.reads_as_story(part)

    def is_plain_prose(self, part: Part, times: float = 3) -> bool:
        """Tell whether a part is nearly all prose, and not about books. See `is_about_books`."""
        return part.prose_share > 0.8 and not self.is_about_books(part, times)

    def is_about_books(self, part: Part, times: float = 3) -> bool:
        """Tell whether a part speaks of books and editions some times as often as the story."""
        usual = self._usual_bookish_rate + _STRAY_BOOKISH_RATE
        return _rate(self._bookish, part.text) > times * usual

    def is_first(self, part: Part) -> bool:
        """Tell whether a part is a prologue, or the first of a numbered series."""
        return part.kind is Kind.NUMBERED and headings.is_first(part.heading.text, self.language)

    def _has_cast(self, part: Part, share_of_usual: float) -> bool:
        mentions = len(self._cast.findall(part.text))
        return mentions > 1 and mentions / len(part.text) > share_of_usual * self._usual_cast_rate

    @cached_property
    def _sample(self) -> str:
        """Evenly spread paragraphs of the story, which are enough to show what is usual in it."""
        paragraphs = [text for part in self._story for text in part.paragraphs.values()]
        return "\n".join(paragraphs[:: self.length // _SAMPLE_LENGTH + 1])

    @cached_property
    def _cast(self) -> re.Pattern[str]:
        commonest = Counter(_NAME.findall(self._sample)).most_common(_CAST_SIZE)
        names = [re.escape(name) for name, count in commonest if count >= _LEAST_CAST_MENTIONS]
        return re.compile(rf"(?<!\w)(?:{'|'.join(names) or '(?!)'})(?!\w)")

    @cached_property
    def _usual_cast_rate(self) -> float:
        return _rate(self._cast, self._sample)

    @cached_property
    def _usual_bookish_rate(self) -> float:
        return _rate(self._bookish, self._sample)


def _rate(words: re.Pattern[str], text: str) -> float:
    return len(words.findall(text)) / max(len(text), 1)
