"""Finding the paragraphs of a plain-text file, however its lines are laid out."""

import re
from itertools import pairwise
from typing import NamedTuple

from aficionados.dataset.text.boilerplate import LICENCE_BLOCK
from aficionados.dataset.text.headings import is_finished, is_numbered
from aficionados.dataset.text.natural import ASIDE
from aficionados.dataset.text.sentences import ends_in_abbreviation

_LINE = re.compile(r"\S(?:.*\S)?")
_WIDEST_WRAP = 100
_SHORT_LINE = 50


class Paragraph(NamedTuple):
    start: int
    end: int
    text: str


def blank_asides(source: str) -> str:
    """Put spaces for note marks, captions and licence blocks, so that offsets still hold."""
    for pattern in (LICENCE_BLOCK, ASIDE):
        source = pattern.sub(lambda aside: " " * len(aside[0]), source)
    return source


def paragraphs(text: str, start: int, end: int) -> list[Paragraph]:
    lines = list(_LINE.finditer(text, start, end))
    if not lines:
        return []
    gaps = [text.count("\n", a.end(), b.start()) > 1 for a, b in pairwise(lines)]
    width = sorted(len(line[0]) for line in lines)[len(lines) * 9 // 10]
    blank_lines_divide = sum(gaps) * 40 > len(lines)
    found = []
    first = lines[0]
    for (line, following), gap in zip(pairwise(lines), gaps, strict=True):
        if ends_in_abbreviation(line[0]) and not gap and not is_numbered(line[0]):
            ends = False
        elif width > _WIDEST_WRAP:
            ends = True
        elif following[0][0].islower():
            ends = gap and (is_finished(line[0]) or not line[0][-1].islower() or line is first)
            ends = ends and not (len(line[0]) > _SHORT_LINE and line[0][-1].islower())
        elif gap or (line is first and len(line[0]) < _SHORT_LINE and is_numbered(line[0])):
            ends = True
        else:
            ends = not blank_lines_divide and _ends_unspaced(line[0], following[0], width)
        if ends:
            found.append((first.start(), line.end()))
            first = following
    found.append((first.start(), lines[-1].end()))
    return [Paragraph(a, b, text[a:b]) for a, b in found]


def _ends_unspaced(line: str, following: str, width: int) -> bool:
    """With no blank lines to go by, a line runs on only if it looks wrapped."""
    short = len(line) < width * 0.6 and line[-1] not in ",;"
    return short or is_finished(line) or is_numbered(following)
