"""Settling the spelling and spacing of the blocks that markup gives.

`tei.read_tei` uses this module, so the frozen ELTeC datasets depend on all that it does.
"""

import re
from collections.abc import Iterator, Sequence

from aficionados.text import headings
from aficionados.text.blocks import UNMARKED_LEVEL, Block, Reason
from aficionados.text.edits import edited
from aficionados.text.formats.markup import LINE_END
from aficionados.text.hyphens import Spellings, broken_words
from aficionados.text.typography import plain_characters, spaces_inside_quotes
from aficionados.text.vocabulary import pattern

# Editions made from plain text keep some notes in the paragraph, with no element around them.
_UNMARKED_NOTE = re.compile(
    r"\[(?:(?i:footnote|illustration|sidenote)\b|\*\s?\w)(?:[^\[\]]|\[[^\[\]]{0,500}+\]){0,5000}+\]"
    r"|\*(?<!\*\s\*)\s\*[A-Z][^*]*+\Z"  # a star, then the note that answers it
)
_CLOSING = r"<closing>\.?"
_HAS_WORDS = re.compile(r"[^\W_]")
_LONGEST_UNMARKED_HEADING = 100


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
    yield block._replace(text="".join(piece.rstrip() for piece in earlier) + last)
    yield from (Block(note, Reason.BRACKETED) for note in _UNMARKED_NOTE.findall(block.text))


def _with_unmarked_headings(blocks: Sequence[Block], language: str) -> Iterator[Block]:
    """Find headings that are marked as paragraphs: "CHAPTER V", or a title in capitals below it."""
    level, above = 0, ""  # of the block before, if that is a heading
    for block in blocks:
        text = block.text
        if not block.reason and len(text) < _LONGEST_UNMARKED_HEADING:
            has_capitals = text.isupper() or headings.is_title_case(text, language)
            is_title = text.isupper() and text[0].isalpha() and text[-1] not in ",:;!?"
            if has_capitals and pattern(_CLOSING, language).fullmatch(text):
                block = block._replace(reason=Reason.HEADING)
            elif headings.is_named_division(text, language) and (
                has_capitals or not headings.is_finished(text)
            ):
                block = block._replace(reason=Reason.HEADING, level=UNMARKED_LEVEL)
            elif level and is_title and not _opens_the_story(text, above, language):
                block = block._replace(reason=Reason.HEADING, level=level + 1)
        if block.reason not in (Reason.MARK, Reason.EDITORIAL):
            level, above = block.level if block.reason is Reason.HEADING else 0, text
        yield block


def _opens_the_story(text: str, heading: str, language: str) -> bool:
    """Tell whether a sentence in capitals stands below a chapter that has its title already."""
    has_title = headings.is_named_division(heading, language) and len(heading.split()) > 2
    has_title = has_title and not headings.is_chapter_number(heading, language)
    return has_title and headings.is_story_in_capitals(text, language)
