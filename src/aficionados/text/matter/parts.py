"""Dividing a book at its headings into parts, and telling prose from other paragraphs."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from aficionados.text import headings
from aficionados.text.blocks import HEADINGS, Block, Reason
from aficionados.text.headings import Kind

MATTER = (Kind.LIST, Kind.PREFACE, Kind.INTRODUCTION, Kind.APPENDIX, Kind.NOTES)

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


class Cut(NamedTuple):
    """The indices of some blocks, and why they are to be left out."""

    places: list[int]
    reason: Reason


@dataclass
class Part:
    """A heading, and the blocks up to the next one.

    Attributes:
        kind: What the heading says that the part is.
        heading: The first of its headings. Its text is empty if there is none.
        places: The indices of its headings and paragraphs among the book's blocks.
        paragraphs: The text of each paragraph that is not left out yet, by its index.
        offset: How many characters of such paragraphs come before it.
        notes: The indices of its blocks that are known to be notes.
    """

    kind: Kind
    heading: Block
    offset: int
    places: list[int] = field(default_factory=list)
    paragraphs: dict[int, str] = field(default_factory=dict)
    notes: list[int] = field(default_factory=list)

    @cached_property
    def text(self) -> str:
        """Its paragraphs, joined."""
        return "\n".join(self.paragraphs.values())

    @cached_property
    def prose_share(self) -> float:
        """The share of its text that is in paragraphs of sentences."""
        lengths = [(len(text), is_prose(text)) for text in self.paragraphs.values()]
        return sum(n for n, prose in lengths if prose) / max(sum(n for n, _ in lengths), 1)

    @property
    def is_mostly_prose(self) -> bool:
        """Whether it is prose, though perhaps with verse or a list in it."""
        return self.prose_share >= 0.4

    def cut(self, if_untitled: Reason) -> Cut:
        """Leave the whole part out as a preface or notes, or for another reason if untitled."""
        return Cut(self.places, Reason.APPARATUS if self.heading.text else if_untitled)

    def is_below(self, other: "Part") -> bool:
        """Tell whether markup ranks this part's heading below the other's."""
        is_marked = self.heading.reason is Reason.HEADING
        return is_marked and self.heading.level > other.heading.level > 0


def divide(blocks: Sequence[Block], language: str) -> list[Part]:
    """Divide a book's blocks at its headings, and wherever suspected matter begins or ends."""
    parts = [Part(Kind.UNTITLED, Block(""), 0)]
    offset, was_suspect = 0, False
    for at, block in enumerate(blocks):
        if block.reason and block.reason not in HEADINGS:
            if block.reason is Reason.NOTE:
                parts[-1].notes.append(at)
            continue
        last = parts[-1]
        kind = _kind(block, language) if block.reason else None
        if kind and _is_subtitle(kind, parts, language):
            if last.kind in (Kind.PREFACE, Kind.APPENDIX):
                last.kind = Kind.INTRODUCTION  # the second heading may be a chapter's
        elif kind:
            is_doubted = block.is_suspect and not was_suspect and kind is Kind.TITLE
            parts.append(Part(Kind.INTRODUCTION if is_doubted else kind, block, offset))
        elif was_suspect and not block.is_suspect:
            parts.append(Part(Kind.UNTITLED, Block(""), offset))
        elif block.is_suspect and not was_suspect and (last.paragraphs or not last.places):
            parts.append(Part(Kind.INTRODUCTION, Block(""), offset))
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
    # A heading that follows another heading may be the last line of the contents.
    follows_text = len(parts) < 3 or bool(parts[-2].paragraphs)
    if last.kind is not Kind.NUMBERED:
        is_matter = last.kind in (Kind.PREFACE, Kind.INTRODUCTION, Kind.APPENDIX)
        return kind is Kind.TITLE and is_matter and follows_text
    number = last.heading.text
    is_only_number = len(last.places) == 1 and headings.is_chapter_number(number, language)
    opens_chapter = follows_text or headings.is_first(number, language)
    return kind is Kind.TITLE or (is_only_number and opens_chapter)
