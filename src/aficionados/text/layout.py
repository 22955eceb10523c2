"""Finding the paragraphs of a plain-text file, however its lines are laid out."""

import re
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from aficionados.text import headings
from aficionados.text.blocks import Block
from aficionados.text.boilerplate import LICENCE_BLOCK, bodies
from aficionados.text.headings import is_finished
from aficionados.text.matter import without_matter
from aficionados.text.natural import asides
from aficionados.text.sentences import only_seems_finished
from aficionados.text.wording import by_wording

_LINE = re.compile(r"\S(?:.*\S)?")
_REST_OF_LINE = re.compile(".*")
_WIDEST_WRAP = 100
_SHORT_LINE = 50


class Paragraph(NamedTuple):
    """A paragraph of plain text, with its offsets."""

    start: int
    end: int
    text: str


def blank_asides(source: str) -> str:
    """Put spaces for note marks, captions and licence blocks, so that offsets still hold."""
    for pattern in (asides(source), LICENCE_BLOCK):
        source = pattern.sub(lambda aside: " " * len(aside[0]), source)
    return source


def plain_blocks(source: str, text: str, language: str) -> list[Block]:
    """Divide plain text into paragraphs, and give a reason to each that is no part of the story.

    Args:
        source: The file's text. A Project Gutenberg header or footer gives no blocks.
        text: What `blank_asides` gives for `source`. Each block's text is a slice of it.
        language: The book's language.
    """
    blocks, sources, done = [], [], 0
    for span in bodies(source):
        for start, end, words in paragraphs(text, *span, language):
            blocks.append(Block(words, start=start))
            line_start = source.rfind("\n", done, start) + 1 or done
            sources.append(source[line_start:end] + _REST_OF_LINE.findall(source, end, end + 20)[0])
            done = end
    return without_matter(by_wording(blocks, language, False, sources), language)


def paragraphs(text: str, start: int, end: int, language: str = "en") -> list[Paragraph]:
    """Find the paragraphs in a span of plain text.

    Lines may be wrapped, double-spaced or a paragraph each, with or without blank lines between.
    """
    is_numbered = partial(headings.is_numbered, language=language)
    is_bare_division = partial(headings.is_bare_division, language=language)
    lines = list(_LINE.finditer(text, start, end))
    if not lines:
        return []
    breaks = [text.count("\n", a.end(), b.start()) for a, b in pairwise(lines)]
    wraps = [count for count, line in zip(breaks, lines[1:], strict=True) if line[0][0].islower()]
    double_spaced = sum(count == 2 for count in wraps) > max(3, len(lines) / 4)
    gaps = [count > (2 if double_spaced else 1) for count in breaks]
    width = sorted(len(line[0]) for line in lines)[len(lines) * 9 // 10]
    blank_lines_divide = sum(gaps) * 40 > len(lines)
    wide = [is_finished(line[0]) for line in lines if len(line[0]) > _WIDEST_WRAP]
    unwrapped = width > _WIDEST_WRAP and sum(wide) > len(wide) / 2
    found = []
    first = lines[0]
    for (line, following), gap in zip(pairwise(lines), gaps, strict=True):
        if (
            not gap
            and only_seems_finished(line[0], following[0], language)
            and not is_numbered(line[0])
        ):
            ends = False
        elif unwrapped:
            ends = True
        elif following[0][0].islower() and not is_bare_division(following[0]):
            ends = gap or (line is first and is_bare_division(line[0]))
        elif (
            gap
            or (line is first and len(line[0]) < _SHORT_LINE and is_numbered(line[0]))
            or (is_bare_division(following[0]) and is_finished(line[0]))
        ):
            ends = True
        else:
            # With no blank lines to go by, a line runs on only if it looks wrapped.
            is_short = len(line[0]) < width * 0.6 and line[0][-1] not in ",;"
            ends = not blank_lines_divide and (
                is_short or is_finished(line[0]) or is_numbered(following[0])
            )
        if ends:
            found.append((first.start(), line.end()))
            first = following
    found.append((first.start(), lines[-1].end()))
    return [Paragraph(a, b, text[a:b]) for a, b in found]
