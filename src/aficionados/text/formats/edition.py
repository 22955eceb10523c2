"""A book as a reader of any format gives it."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from aficionados.text.edits import Revision


class Reason(StrEnum):
    """Why some text is no part of the story."""

    FRONT = "front matter"
    BACK = "back matter"
    APPARATUS = "preface, list or notes"
    HEADING = "heading"
    NOTE = "note"
    MARK = "note mark"
    EDITORIAL = "deletion, variant or editor's data"
    PAGE = "page number or running head"
    CAPTION = "caption"
    EPIGRAPH = "epigraph or summary"
    SPEAKER = "speaker's tag"
    OTHER = "heading, note or other apparatus"


class Chapter(NamedTuple):
    title: str
    start: int  # in the edition's text


class Omission(NamedTuple):
    reason: Reason
    text: str
    position: int  # where it would stand in the edition's text


@dataclass(frozen=True)
class Edition:
    """`text` and `story_only` are what `Book` takes as `novel` and `story_only`.

    Where markup showed what the story is, `text` holds nothing else: a blank line divides
    paragraphs, and two divide chapters. Plain text still has its headings and front matter, and
    `revision` leads from it back to the file.
    """

    text: str
    title: str = ""
    author: str = ""
    chapters: tuple[Chapter, ...] = ()
    left_out: tuple[Omission, ...] = ()
    story_only: bool = True
    revision: Revision | None = None
