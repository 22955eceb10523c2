"""A book as a list of blocks, each part of the story or left out with a reason.

Every reader gives all the text of its file as blocks. `sections` groups them into the pieces that
a user can keep or drop.
"""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

UNMARKED_LEVEL = 2  # of a heading that only its wording shows
SUBTITLE_LEVEL = 7  # of a title that stands with a heading


class Reason(StrEnum):
    """Why some text is no part of the story."""

    FRONT = "front matter"
    BACK = "back matter"
    APPARATUS = "preface, list or notes"
    HEADING = "heading"
    TITLE = "looks like a heading"
    NOTE = "note"
    MARK = "note mark"
    BRACKETED = "note or caption in brackets"
    EDITORIAL = "deletion, variant or editor's data"
    HIDDEN = "hidden text or control"
    PAGE = "page number or running head"
    CAPTION = "caption"
    EPIGRAPH = "epigraph or summary"
    SPEAKER = "speaker's tag"
    OTHER = "heading, note or other apparatus"
    USER = "dropped by the user"


HEADINGS = (Reason.HEADING, Reason.TITLE)
# These may interrupt a sentence, which then goes on.
ASIDES = (
    Reason.NOTE,
    Reason.MARK,
    Reason.BRACKETED,
    Reason.EDITORIAL,
    Reason.HIDDEN,
    Reason.PAGE,
    Reason.CAPTION,
)


class Block(NamedTuple):
    """A paragraph of the story or, if it has a reason, a piece of text that is left out.

    Attributes:
        text: Its words.
        reason: Why it is left out, if it is.
        level: For a heading that opens a section, its rank: 1 is the highest. Otherwise 0.
        start: For plain text, its offset in the text that it was cut from.
        is_suspect: A weak sign, such as an HTML class name, says that it is front or back matter.
    """

    text: str
    reason: Reason | None = None
    level: int = 0
    start: int = 0
    is_suspect: bool = False


class Section(NamedTuple):
    """The blocks under one heading that share one fate, such as a chapter's story or its notes.

    Attributes:
        title: The heading, or nothing for what comes before the first heading.
        reason: Why the section is left out, or None if it is story.
        places: The indices of its blocks among the book's.
        text: The text of its blocks.
    """

    title: str
    reason: Reason | None
    places: list[int]
    text: str


def sections(blocks: Sequence[Block]) -> list[Section]:
    """Group a book's blocks into sections. Each block is in exactly one."""
    titles: list[list[str]] = [[]]
    groups: dict[tuple[int, Reason | None], list[int]] = {}
    heading = None  # the last block, if that was a heading
    for place, block in enumerate(blocks):
        if block.level:
            is_subtitle = heading and (heading.reason, block.reason) == HEADINGS
            if not (is_subtitle or (heading and heading.reason is block.reason)):
                titles.append([])
            titles[-1].append(block.text)
        if block.reason not in ASIDES:
            heading = block if block.level else None
        groups.setdefault((len(titles) - 1, block.reason), []).append(place)
    joined = [joined_title(title) for title in titles]
    return [
        Section(joined[division], reason, places, "\n\n".join(blocks[at].text for at in places))
        for (division, reason), places in groups.items()
    ]


def joined_title(headings: Iterable[str]) -> str:
    """Make one title of headings that follow each other, such as a number and a name."""
    return " · ".join(" ".join(heading.split()) for heading in headings if heading)


def with_choices(blocks: Sequence[Block], choices: Iterable[tuple[Section, bool]]) -> list[Block]:
    """Keep each section that is paired with True, and drop each that is paired with False.

    Where two sections overlap, the later choice holds.
    """
    chosen = list(blocks)
    for section, keep in choices:
        for place in section.places:
            block = blocks[place]
            if not keep:
                chosen[place] = block._replace(reason=block.reason or Reason.USER)
            elif block.level and section.reason not in HEADINGS:
                chosen[place] = block._replace(reason=Reason.HEADING)
            else:
                chosen[place] = block._replace(reason=None, level=0)
    return chosen
