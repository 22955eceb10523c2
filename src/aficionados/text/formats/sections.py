"""Front and back matter in HTML, EPUB and Markdown, which often mark no more than headings."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate

from aficionados.text import headings, matter
from aficionados.text.boilerplate import body, names_gutenberg
from aficionados.text.formats.blocks import Block
from aficionados.text.formats.edition import Reason
from aficionados.text.matter import Kind

_PUBLISHERS_PAGE = re.compile(r"cover|(?:half.?)?title.?page|copyright(?: page)?|colophon", re.I)
_APPARATUS = (Kind.LIST, Kind.PREFACE, Kind.APPENDIX)


def without_matter(blocks: Sequence[Block]) -> list[Block]:
    """Give a reason to each block that is no part of the story."""
    blocks = list(blocks)
    _mark_gutenberg(blocks)
    _mark_sections(blocks)
    _mark_title_page(blocks)
    _mark_after_the_end(blocks)
    return blocks


def _mark(blocks: list[Block], start: int, stop: int, reason: Reason) -> None:
    blocks[start:stop] = [Block(block.text, reason) for block in blocks[start:stop]]


def _story_length(blocks: Sequence[Block]) -> int:
    return sum(len(block.text) for block in blocks if not block.reason)


def _mark_gutenberg(blocks: list[Block]) -> None:
    start, end = body("".join(f"{block.text}\n" for block in blocks))
    starts = list(accumulate((len(block.text) + 1 for block in blocks), initial=0))[:-1]
    _mark(blocks, 0, bisect_left(starts, start), Reason.FRONT)
    _mark(blocks, bisect_left(starts, end), len(blocks), Reason.BACK)
    for at, block in enumerate(blocks):
        if not block.reason and names_gutenberg(block.text):
            _mark(blocks, at, at + 1, Reason.NOTE)


def _mark_sections(blocks: list[Block]) -> None:
    """A section of apparatus runs to the next heading of its level, or to a numbered chapter."""
    front_allowance = matter.longest_front_text(_story_length(blocks))
    last_at_level = {block.level: at for at, block in enumerate(blocks) if block.level}
    story = at = 0
    while at < len(blocks):
        text, reason, level = blocks[at]
        story += 0 if reason else len(text)
        stop = at + 1
        if level and _heads_apparatus(blocks, at, has_begun=story > front_allowance):
            has_peer = any(last > at for other, last in last_at_level.items() if other <= level)
            while stop < len(blocks) and not _ends(blocks[stop], level, has_peer or story > 0):
                stop += 1
            # Nothing shows where this section stops, and losing the story is the greater harm.
            if stop == len(blocks) and story <= front_allowance:
                stop = at + 1
            _mark(blocks, at, stop, Reason.APPARATUS)
        at = stop


def _heads_apparatus(blocks: Sequence[Block], at: int, has_begun: bool) -> bool:
    text = blocks[at].text
    if at and blocks[at - 1].level and headings.is_chapter_number(blocks[at - 1].text):
        return False
    if _PUBLISHERS_PAGE.fullmatch(text):
        return not has_begun or text.lower() != "cover"
    return matter.section_kind(text, has_begun) in _APPARATUS


def _ends(block: Block, level: int, may_have_parts: bool) -> bool:
    if not block.level:
        return False
    return block.level <= level or not may_have_parts or headings.is_named_division(block.text)


def _mark_title_page(blocks: list[Block]) -> None:
    """As in plain text, a little before the first chapter is a dedication or an epigraph."""
    allowed = matter.longest_front_text(_story_length(blocks))
    has_prose = False
    for at, (text, reason, level) in enumerate(blocks):
        if level and headings.is_numbered(text) and headings.is_first(text):
            _mark(blocks, 0, at, Reason.FRONT)
            return
        if not reason and not has_prose and matter.is_imprint(text):
            _mark(blocks, at, at + 1, Reason.FRONT)
        elif not reason:
            has_prose = has_prose or headings.is_finished(text)
            allowed -= len(text)
            if allowed < 0:
                return


def _mark_after_the_end(blocks: list[Block]) -> None:
    allowed = _story_length(blocks) * (1 - matter.EARLIEST_END)
    for at in reversed(range(len(blocks))):
        text, reason, level = blocks[at]
        allowed -= 0 if reason else len(text)
        if allowed < 0 or (level and headings.is_numbered(text)):
            return
        # With a level it is a chapter's title.
        if reason and not level and matter.section_kind(text) is Kind.END:
            _mark(blocks, at, len(blocks), Reason.BACK)
            return
