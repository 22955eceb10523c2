"""What a reader gives for a book's files, and the text of the story that is made from it."""

from bisect import bisect_right
from dataclasses import dataclass
from typing import NamedTuple

from aficionados.text.blocks import HEADINGS, Block, Reason, joined_title
from aficionados.text.edits import Revision


@dataclass(frozen=True)
class Document:
    """All the text of a book's files, as blocks, with what the files say about the book.

    Attributes:
        blocks: Its paragraphs, headings and notes, in order.
        title: Its title, if it states one.
        author: Its authors, with semicolons between them.
        language: The code of its language, if it states one.
        work_id: Its Project Gutenberg id, or 0.
        is_copyrighted: Whether a Project Gutenberg header claims copyright.
        has_headings: Whether its format is one that marks every heading, as TEI does.
        revision: For plain text, the edits that lead from the file to the blocks' text.
    """

    blocks: list[Block]
    title: str = ""
    author: str = ""
    language: str = ""
    work_id: int = 0
    is_copyrighted: bool = False
    has_headings: bool = False
    revision: Revision | None = None


class Chapter(NamedTuple):
    """A chapter's title, and the offset in the edition's text at which the chapter starts."""

    title: str
    start: int


class Omission(NamedTuple):
    """Text that is left out, and the offset in the edition's text at which it would stand."""

    reason: Reason
    text: str
    position: int


@dataclass(frozen=True)
class Edition:
    """A book's story as one plain text, which is what the annotator takes.

    Attributes:
        text: The story. A blank line divides paragraphs, and two divide chapters.
        title: The book's title.
        author: The book's authors.
        chapters: Where each chapter starts.
        left_out: All the rest of the book's text.
        positions: For each of the document's blocks, where it stands or would stand in `text`.
        story_only: False for a catalogue's raw file, whose `text` still has its headings.
    """

    text: str
    title: str = ""
    author: str = ""
    chapters: tuple[Chapter, ...] = ()
    left_out: tuple[Omission, ...] = ()
    positions: tuple[int, ...] = ()
    story_only: bool = True


def assemble(document: Document) -> Edition:
    """Join the blocks of the story into one text."""
    pieces: list[str] = []
    titles: list[str] = []
    chapters, left_out, positions = [], [], []
    length, is_dropping = 0, False
    for text, reason, level, *_ in document.blocks:
        if reason:
            positions.append(length)
            if text:
                left_out.append(Omission(reason, text, length))
            if level and reason in HEADINGS:
                if is_dropping:  # titles with only dropped text below them head no chapter
                    titles, is_dropping = [], False
                titles.append(text)
            elif reason is Reason.USER:
                is_dropping = True
            continue
        gap = "" if not pieces else "\n\n\n" if titles else "\n\n"
        positions.append(length + len(gap))
        if titles:
            chapters.append(Chapter(joined_title(titles), positions[-1]))
            titles = []
        pieces += [gap, text]
        length += len(gap) + len(text)
    story = "".join(pieces) + "\n"
    return Edition(
        story, document.title, document.author, tuple(chapters), tuple(left_out), tuple(positions)
    )


class FileOffsets:
    """Leads from offsets in an edition's text back to the plain-text file that it was read from."""

    def __init__(self, blocks: list[Block], edition: Edition, revision: Revision) -> None:
        story = [pair for pair in zip(blocks, edition.positions, strict=True) if not pair[0].reason]
        self._positions = [position for _, position in story]
        self._shifts = [block.start - position for block, position in story]
        self._revision = revision

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Give the span of the file that a span of the story came from."""
        first, last = (bisect_right(self._positions, offset) - 1 for offset in (start, end - 1))
        return self._revision.original_span(start + self._shifts[first], end + self._shifts[last])
