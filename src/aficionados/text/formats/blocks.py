"""From the paragraphs and headings that markup shows to an edition's text."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from aficionados.text import headings
from aficionados.text.edits import edited
from aficionados.text.formats.edition import Chapter, Edition, Omission, Reason
from aficionados.text.hyphens import Spellings, broken_words
from aficionados.text.typography import plain_characters, spaces_inside_quotes
from aficionados.text.vocabulary import pattern

LINE_END = "\u2028"  # one that the markup asks for, unlike the newlines of the file
UNMARKED_LEVEL = 2  # of a chapter heading that is marked as a paragraph

# Editions made from plain text keep some notes in the paragraph, with no element around them.
_UNMARKED_NOTE = re.compile(
    r"\[(?:(?i:footnote|illustration|sidenote)\b|\*\s?\w)(?:[^\[\]]|\[[^\[\]]{0,500}+\]){0,5000}+\]"
    r"|\*(?<!\*\s\*)\s\*[A-Z][^*]*+\Z"  # a star, then the note that answers it
)
_CLOSING = r"<closing>\.?"
_HAS_WORDS = re.compile(r"[^\W_]")
_LONGEST_UNMARKED_HEADING = 100


class Block(NamedTuple):
    """A paragraph of the story, unless it has a reason to be left out."""

    text: str
    reason: Reason | None = None
    level: int = 0  # of a heading that opens a section: 1 is the highest


class Document(NamedTuple):
    """What one file holds. `marks_matter` says that its markup alone shows what the story is."""

    blocks: list[Block]
    title: str = ""
    author: str = ""
    marks_matter: bool = False
    language: str = ""


def tidied(blocks: Sequence[Block], language: str = "en") -> list[Block]:
    """Join broken words, settle spaces and accents, and drop blocks that have no words."""
    blocks = [b._replace(text=edited(b.text, plain_characters(b.text))) for b in blocks]
    spellings = Spellings("\n\n".join(block.text for block in blocks), language)
    found = []
    for block in (part for whole in blocks for part in _without_unmarked_notes(whole)):
        text = block.text.replace(f"-{LINE_END}", "-\n")
        text = edited(text, broken_words(text, spellings))
        lines = (" ".join(line.split()) for line in text.split(LINE_END))
        text = "\n".join(filter(None, lines))
        if block.level or _HAS_WORDS.search(text):
            found.append(block._replace(text=edited(text, spaces_inside_quotes(text, language))))
    return list(_with_unmarked_headings(found, language))


def _without_unmarked_notes(block: Block) -> Iterator[Block]:
    if block.reason or ("[" not in block.text and "*" not in block.text):
        yield block
        return
    *earlier, last = _UNMARKED_NOTE.split(block.text)
    yield Block("".join(piece.rstrip() for piece in earlier) + last)
    yield from (Block(note, Reason.NOTE) for note in _UNMARKED_NOTE.findall(block.text))


def _with_unmarked_headings(blocks: Sequence[Block], language: str) -> Iterator[Block]:
    """Find headings that are marked as paragraphs: "CHAPTER V", or a title in capitals below it."""
    level = 0  # of the block before, if that is a heading
    for block in blocks:
        text = block.text
        if not block.reason and len(text) < _LONGEST_UNMARKED_HEADING:
            has_capitals = text.isupper() or headings.is_title_case(text, language)
            is_title = text.isupper() and text[0].isalpha() and text[-1] not in ",:;!?"
            if has_capitals and pattern(_CLOSING, language).fullmatch(text):
                block = Block(text, Reason.HEADING)
            elif headings.is_named_division(text, language) and (
                has_capitals or not headings.is_finished(text)
            ):
                block = Block(text, Reason.HEADING, UNMARKED_LEVEL)
            elif level and is_title:
                block = Block(text, Reason.HEADING, level + 1)
        if block.reason not in (Reason.MARK, Reason.EDITORIAL):
            level = block.level
        yield block


def assemble(blocks: Sequence[Block], title: str, author: str) -> Edition:
    """Headings with no paragraph between them, such as a number and a name, make one title."""
    pieces: list[str] = []
    chapters, left_out, titles = [], [], []
    length = 0
    for text, reason, level in blocks:
        if reason:
            left_out += [Omission(reason, text, length)] if text else []
            titles += [" ".join(text.split())] if level and reason is Reason.HEADING else []
            continue
        gap = "" if not pieces else "\n\n\n" if titles else "\n\n"
        if titles:
            chapters.append(Chapter(" · ".join(filter(None, titles)), length + len(gap)))
            titles = []
        pieces += [gap, text]
        length += len(gap) + len(text)
    return Edition("".join(pieces) + "\n", title, author, tuple(chapters), tuple(left_out))
