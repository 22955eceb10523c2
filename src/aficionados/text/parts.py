"""A book divided at its headings, with the evidence on whether each part reads as story."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from aficionados.text import headings
from aficionados.text.blocks import HEADINGS, Block, Reason
from aficionados.text.headings import Kind
from aficionados.text.vocabulary import pattern

# A capitalised word inside a sentence, or a name that a user has marked.
_NAME = re.compile(r"(?<=[^\W\dA-Z][ ,] |[^\W\d][^\W\dA-Z] )[A-ZÀ-Þ][^\W\d_]{2,}|\$[^\s$]+\$")
_CAST_SIZE = 12
_LEAST_CAST_MENTIONS = 3
_NOTE_START = re.compile(r"[\[(]?\d{1,4}[.:)\]]?\s|[*†‡↑^]|(?i:page|p\.) ?\d")
_SENTENCE_END = re.compile(r"""[.?!…。？！,:;—–-]["'”’»«“)\]_*\s]*\Z""")
_PAGE_NUMBER = re.compile(r"[ .]\d+\Z")
_ROLE = re.compile(r"[A-Z][A-Z .]{2,30},.{0,70}\Z")  # a line of a cast list


def is_prose(text: str) -> bool:
    """Tell a paragraph of sentences from a title, a note, or an entry in a list."""
    if text.isupper() or _PAGE_NUMBER.search(text[-12:]) or _ROLE.match(text):
        return False
    if is_speech(text):
        return True
    is_punctuated = len(text) > 200 or _SENTENCE_END.search(text[-12:]) is not None
    return is_punctuated and not is_note(text) and headings.lower_share(text) > 0.3


def is_speech(text: str) -> bool:
    """Tell whether a paragraph opens with a quotation mark or a dash, and ends as a sentence."""
    return text[:1] in headings.SPEECH_OPENERS and headings.is_finished(text)


def is_note(text: str) -> bool:
    """Tell whether a paragraph begins as an entry in a section of notes does."""
    return _NOTE_START.match(text) is not None


@dataclass
class Part:
    """A heading, and the blocks up to the next one.

    Attributes:
        kind: What the heading says that the part is.
        heading: The first of its headings. Its text is empty if there is none.
        places: The indices of its headings and paragraphs among the book's blocks.
        paragraphs: The text of each paragraph that is not left out yet, by its index.
        offset: How many characters of such paragraphs come before it.
        notes: How many of its blocks are known to be notes.
    """

    kind: Kind
    heading: Block
    offset: int
    places: list[int] = field(default_factory=list)
    paragraphs: dict[int, str] = field(default_factory=dict)
    notes: int = 0

    @cached_property
    def text(self) -> str:
        """Its paragraphs, joined."""
        return "\n".join(self.paragraphs.values())

    @cached_property
    def prose_share(self) -> float:
        """The share of its text that is in paragraphs of sentences."""
        lengths = [(len(text), is_prose(text)) for text in self.paragraphs.values()]
        return sum(n for n, prose in lengths if prose) / max(sum(n for n, _ in lengths), 1)

    def is_below(self, other: "Part") -> bool:
        """Tell whether markup ranks this part's heading below the other's."""
        return (
            self.heading.reason is Reason.HEADING and self.heading.level > other.heading.level > 0
        )


def divide(blocks: Sequence[Block], language: str) -> list[Part]:
    """Divide a book's blocks at its headings, and wherever suspected matter begins or ends."""
    parts = [Part(Kind.UNTITLED, Block(""), 0)]
    offset, was_suspect = 0, False
    for at, block in enumerate(blocks):
        if block.reason and block.reason not in HEADINGS:
            parts[-1].notes += block.reason is Reason.NOTE
            continue
        last = parts[-1]
        kind = _kind(block, language) if block.reason else None
        if kind and _is_subtitle(kind, parts, language):
            if last.kind in (Kind.PREFACE, Kind.APPENDIX):
                last.kind = Kind.INTRODUCTION  # it may be the last line of the contents
        elif kind:
            is_doubted = block.is_suspect and not was_suspect and kind is Kind.TITLE
            parts.append(Part(Kind.INTRODUCTION if is_doubted else kind, block, offset))
        elif block.is_suspect != was_suspect and (
            last.paragraphs or not last.places or was_suspect
        ):
            parts.append(
                Part(Kind.INTRODUCTION if block.is_suspect else Kind.UNTITLED, Block(""), offset)
            )
        parts[-1].places.append(at)
        was_suspect = block.is_suspect
        if not block.reason:
            parts[-1].paragraphs[at] = block.text
            offset += len(block.text)
    return [part for part in parts if part.places]


def _kind(heading: Block, language: str) -> Kind | None:
    kind = headings.matter_kind(heading.text, language)
    if not heading.level:  # a closing line, or the title of a poem
        return kind if kind is Kind.END else None
    return kind or (Kind.NUMBERED if headings.is_numbered(heading.text, language) else Kind.TITLE)


def _is_subtitle(kind: Kind, parts: Sequence[Part], language: str) -> bool:
    """Tell whether a heading belongs to the one straight above it, whatever its own words."""
    last = parts[-1]
    if last.paragraphs or kind in (Kind.NUMBERED, Kind.ARGUMENT):
        return False
    if last.kind is not Kind.NUMBERED:
        return kind is Kind.TITLE and last.kind in (Kind.PREFACE, Kind.INTRODUCTION, Kind.APPENDIX)
    if kind is Kind.TITLE:
        return True
    # A number that follows another heading may be the last line of the contents.
    number = last.heading.text
    opens_chapter = parts[-2].paragraphs or headings.is_first(number, language)
    return (
        bool(opens_chapter)
        and len(last.places) == 1
        and headings.is_chapter_number(number, language)
    )


class Evidence:
    """What a book's story is like, against which any one of its parts can be held."""

    def __init__(self, parts: Sequence[Part], language: str) -> None:
        self._parts = parts
        self._bookish = pattern(r"\b<bookish>\b", language)
        self.length = sum(len(part.text) for part in parts)
        self.usual_length = self.length / max(sum(bool(part.text) for part in parts), 1)
        numbered = sum(len(part.text) for part in parts if part.kind is Kind.NUMBERED)
        self.has_numbered_chapters = 2 * numbered > self.length

    @cached_property
    def _sample(self) -> str:
        """Evenly spread paragraphs of the book, which are enough to show its cast."""
        parts = [
            p for p in self._parts if p.kind is Kind.NUMBERED or not self.has_numbered_chapters
        ]
        paragraphs = [text for part in parts for text in part.paragraphs.values()]
        return "\n".join(paragraphs[:: self.length // 200_000 + 1])

    @cached_property
    def _cast(self) -> re.Pattern[str]:
        commonest = Counter(_NAME.findall(self._sample)).most_common(_CAST_SIZE)
        names = [re.escape(name) for name, count in commonest if count >= _LEAST_CAST_MENTIONS]
        return re.compile(rf"(?<!\w)(?:{'|'.join(names) or '(?!)'})(?!\w)")

    @cached_property
    def _usual_rates(self) -> tuple[float, float]:
        return _rate(self._cast, self._sample), _rate(self._bookish, self._sample)

    def is_about_books(self, part: Part, times: float = 3) -> bool:
        """Tell whether a part speaks of books and editions some times as often as the story."""
        return _rate(self._bookish, part.text) > times * (self._usual_rates[1] + 1 / 6000)

    def reads_as_story(self, part: Part) -> bool:
        """Tell whether a part is prose with the story's people or with dialogue in it."""
        if part.prose_share < 0.6 or self.is_about_books(part):
            return False
        speeches = sum(map(is_speech, part.paragraphs.values()))
        has_dialogue = speeches > max(2, len(part.paragraphs) / 5)
        return has_dialogue or self._has_cast(part, 0.3)

    def is_surely_story(self, part: Part) -> bool:
        """Tell whether a part names the cast about as often as the story, and books no more."""
        is_plain = part.prose_share > 0.8 and not self.is_about_books(part, times=1)
        return is_plain and self._has_cast(part, 0.6)

    def _has_cast(self, part: Part, share_of_usual: float) -> bool:
        mentions = len(self._cast.findall(part.text))
        return mentions > 1 and mentions / len(part.text) > share_of_usual * self._usual_rates[0]

    def may_be_chapter(self, part: Part) -> bool:
        """Tell whether a part reads as story, or is at least a chapter's worth of plain prose."""
        is_long = len(part.text) >= min(2000, self.usual_length / 2)
        is_plain = is_long and part.prose_share > 0.8 and not self.is_about_books(part)
        return is_plain or self.reads_as_story(part)


def _rate(words: re.Pattern[str], text: str) -> float:
    return len(words.findall(text)) / max(len(text), 1)
