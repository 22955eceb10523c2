"""A work in reading order: its paragraphs, with the chapters and omissions between them."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from aficionados.books.section_table import SectionRow
from aficionados.core.records import Sentence
from aficionados.text import headings
from aficionados.text.blocks import Reason
from aficionados.text.formats.edition import Chapter, Edition, Omission
from aficionados.text.natural import asides

_HAS_WORDS = re.compile(r"[^\W_]")
_BLANK_LINES = re.compile(r"\n\s*\n")
_LINES_PER_BLANK = 40  # with fewer blank lines than this, each line is a paragraph
_MOST_HEADING_LINES = 3
_LONGEST_PARAGRAPH = 60  # sentences; the page stays readable where nothing shows the paragraphs


class PageParagraph(NamedTuple):
    """A paragraph's sentences, and the index in the work of the first."""

    sentences: list[Sentence]
    first: int


class SectionStart(NamedTuple):
    """Where a row of the table of sections begins in the edition's text."""

    number: int
    start: int


Part = PageParagraph | Chapter | Omission | SectionStart


def outline(
    sentences: Sequence[Sentence], edition: Edition | None, sections: Sequence[SectionRow] = ()
) -> list[Part]:
    """Put a work's paragraphs in order with its chapters, sections and omissions.

    Without the edition, the gaps between sentences show only where paragraphs end.
    """
    between: list[Chapter | Omission | SectionStart] = []
    if edition:
        between += [
            SectionStart(r.number, edition.positions[r.section.places[0]]) for r in sections
        ]
        between += [*edition.left_out, *edition.chapters, *_gaps(sentences, edition)]
    between.sort(key=_position)
    between.reverse()
    text = edition.text if edition else None
    has_blank_lines = text and text.count("\n\n") * _LINES_PER_BLANK > text.count("\n")
    divider = _BLANK_LINES if has_blank_lines else re.compile("\n")
    parts: list[Part] = []
    end = 0
    for index, sentence in enumerate(sentences):
        if text is None:
            divided = sentence.start != end + 1
        else:
            divided = divider.search(text, end, sentence.start) is not None
        last = parts[-1] if parts else None
        # What interrupts a paragraph is shown after it.
        if (
            isinstance(last, PageParagraph)
            and not divided
            and len(last.sentences) < _LONGEST_PARAGRAPH
        ):
            last.sentences.append(sentence)
        else:
            while between and _position(between[-1]) <= sentence.start:
                parts.append(between.pop())
            parts.append(PageParagraph([sentence], index))
        end = sentence.end
    return [*parts, *reversed(between)]


def _position(part: Chapter | Omission | SectionStart) -> int:
    return part.position if isinstance(part, Omission) else part.start


def _gaps(sentences: Sequence[Sentence], edition: Edition) -> Iterator[Chapter | Omission]:
    """Yield all the words of the edition's text that are in no sentence."""
    text, aside = edition.text, asides(edition.text)
    ends = [0, *(sentence.end for sentence in sentences)]
    starts = [*(sentence.start for sentence in sentences), len(text)]
    for end, start in zip(ends, starts, strict=True):
        gap = text[end:start].strip()
        if not _HAS_WORDS.search(gap):
            continue
        title, is_all_title = ("", False) if edition.story_only else _chapter_title(gap)
        if is_all_title:
            reason = Reason.HEADING
        elif edition.story_only or 0 < end <= start < len(text):
            reason = Reason.NOTE if aside.fullmatch(gap) else Reason.OTHER
        else:
            reason = Reason.BACK if end else Reason.FRONT
        yield Omission(reason, gap, end)
        if title and start < len(text):
            yield Chapter(title, start)
    for sentence in sentences:
        for found in aside.finditer(text, sentence.start, sentence.end):
            if _HAS_WORDS.search(found[0]):
                yield Omission(Reason.NOTE, found[0], found.start())


def _chapter_title(gap: str) -> tuple[str, bool]:
    """Find the heading with which a gap in plain text ends, and whether that is all of it."""
    lines = []
    for paragraph in filter(_HAS_WORDS.search, _BLANK_LINES.split(gap)):
        number, _, title = paragraph.strip().partition("\n")
        pieces = [number, title] if title and headings.is_chapter_number(number) else [paragraph]
        lines += [" ".join(piece.split()) for piece in pieces]
    for count in range(1, min(len(lines), _MOST_HEADING_LINES) + 1):
        if headings.is_numbered(lines[-count]):
            return " · ".join(lines[-count:]), count == len(lines)
    # A speaker's tag ends in a stop or a colon.
    is_title = lines[-1][-1].isalnum() and headings.is_title(lines[-1], after_number=False)
    return (lines[-1], len(lines) == 1) if is_title else ("", False)
