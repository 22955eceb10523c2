"""Walking a tree of TEI or HTML, to turn its elements into blocks."""

import html
import re
from collections.abc import Callable
from enum import Enum, auto
from typing import Any, NamedTuple

from lxml import etree

from aficionados.text.blocks import ASIDES, Block, Reason
from aficionados.text.hyphens import PAGE_TURN
from aficionados.text.vocabulary import vocabulary

Element = Any  # lxml has no type annotations

LINE_END = "\u2028"  # one that the markup asks for, unlike the newlines of the file
OPENING_LENGTH = 300  # characters, past which `opening` stops reading

# What stands in the text for a note: 12, [12], *, †, (a), iv
NOTE_MARK = re.compile(r"[\[({]?(?:\d{1,4}|[*†‡§¶↩↑]{0,3}|[a-z]|[ivx]{1,5})[\])}]?")


class Flow(Enum):
    """What an element does to the running text."""

    INLINE = auto()
    BLOCK = auto()
    NEW_BLOCK = auto()  # begins a paragraph, which goes on after it
    SUSPECT = auto()  # a block whose name suggests front or back matter
    LINE = auto()  # stands on a line of its own
    SPACE = auto()
    PAGE_TURN = auto()
    NO_BREAK = auto()  # ends a line or page inside a word
    SILENT = auto()  # holds no text, but a script, a style or the like


class Heading(NamedTuple):
    """The role of an element that opens a section. Level 1 is the highest."""

    level: int


Role = Flow | Heading | Reason

_AROUND = {
    Flow.LINE: (LINE_END, LINE_END),
    Flow.SPACE: (" ", " "),
    Flow.PAGE_TURN: (PAGE_TURN, ""),
}


def each(role: Role, names: str) -> dict[str, Role]:
    """Give one role to each of some names, which have spaces between them."""
    return dict.fromkeys(names.split(), role)


def tag_name(element: Element) -> str:
    """Give an element's name without its namespace."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def words_of(element: Element | None) -> str:
    """Give all the text inside an element, on one line."""
    return "" if element is None else " ".join("".join(element.itertext()).split())


def opening(element: Element) -> str:
    """Give the start of an element's text. Reading all of it, at every depth, would be slow."""
    text = ""
    for piece in element.itertext():
        text = " ".join(f"{text}{piece}.".split())[:-1]  # the stop keeps a final space
        if len(text) > OPENING_LENGTH:
            break
    return text.strip()


def trim_end(element: Element, ending: str = "") -> None:
    """Delete the white space at the end of an element's text, and write `ending` there."""
    while len(element) and not (element[-1].tail or "").strip():
        element[-1].tail = ""
        if ending or not isinstance(element[-1].tag, str):
            break
        element = element[-1]
    if len(element):
        element[-1].tail = element[-1].tail.rstrip() + ending
    else:
        element.text = (element.text or "").rstrip() + ending


def put_in_quotes(element: Element, language: str) -> None:
    """Write the quotation marks that an element stands for."""
    opening, closing = vocabulary(language).quotation_marks
    paragraphs = element.findall("{*}p") or [element]
    paragraphs[0].text = opening + (paragraphs[0].text or "").lstrip()
    trim_end(paragraphs[-1], closing)


def read_blocks(root: Element, role_of: Callable[[Element], Role]) -> list[Block]:
    """Turn all the text under `root` into blocks, by the role that `role_of` gives each element."""
    writer = _Writer()
    roles: list[Role] = []
    # Not recursive, since a page with unclosed tags nests deeper than Python's stack.
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        if event == "end":
            writer.close(roles.pop())
            writer.write(element.tail if roles else "")
        elif element.tag is etree.Entity:  # one of a DTD that we do not fetch, such as &mdash;
            roles.append(Flow.INLINE)
            writer.write(html.unescape(element.text))
        else:
            roles.append(role_of(element))
            writer.open(roles[-1])
            if roles[-1] is Flow.SILENT:
                walk.skip_subtree()
            else:
                writer.write(element.text)
    writer.end_block()
    return writer.blocks


class _Draft:
    """A block that is being written, and the asides that have interrupted it."""

    def __init__(self, reason: Reason | None = None, level: int = 0) -> None:
        self.reason, self.level = reason, level
        self.pieces: list[str] = []
        self.asides: list[Block] = []


class _Writer:
    """Collects blocks as the elements of a tree open and close."""

    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self._drafts = [_Draft()]
        self._inside_word = False
        self._suspects = 0  # how many open elements are suspect

    def write(self, text: str | None) -> None:
        """Add text to the innermost block."""
        if text and self._inside_word:
            text = text.lstrip()
            self._inside_word = not text
        if text:
            self._drafts[-1].pieces.append(text)

    def open(self, role: Role) -> None:
        """Handle an element's start."""
        outer = self._drafts[-1]
        if role is Flow.NO_BREAK:
            while outer.pieces and not outer.pieces[-1].strip():
                outer.pieces.pop()
            last = outer.pieces.pop().rstrip() if outer.pieces else ""
            # A hyphen here may be the printer's or the author's, as at any line's end.
            outer.pieces.append(f"{last}\n" if last.endswith("-") else last)
            self._inside_word = True
        elif isinstance(role, Flow):
            self._edge(role, is_start=True)
        else:
            if role not in ASIDES:
                self.end_block()
            reason, level = (Reason.HEADING, role.level) if isinstance(role, Heading) else (role, 0)
            if outer.reason not in (None, Reason.HEADING) and role not in ASIDES:
                reason = outer.reason  # all that a preface holds is left out as the preface
            self._drafts.append(_Draft(reason, 0 if reason in ASIDES else level))

    def close(self, role: Role) -> None:
        """Handle an element's end."""
        if isinstance(role, Flow):
            self._edge(role, is_start=False)
            return
        self.end_block(keep_empty=isinstance(role, Heading))
        self._drafts.pop()
        if role not in ASIDES:
            self.end_block()

    def _edge(self, flow: Flow, is_start: bool) -> None:
        if flow in (Flow.BLOCK, Flow.SUSPECT) or (flow is Flow.NEW_BLOCK and is_start):
            self.end_block()
        elif flow in _AROUND:
            self.write(_AROUND[flow][0 if is_start else 1])
        if flow is Flow.SUSPECT:
            self._suspects += 1 if is_start else -1

    def end_block(self, keep_empty: bool = False) -> None:
        """Finish the innermost block, if it has any text."""
        draft = self._drafts[-1]
        text = "".join(draft.pieces)
        block = Block(text, draft.reason, draft.level, is_suspect=self._suspects > 0)
        done = [block] if keep_empty or text.strip() else []
        # An aside comes after the paragraph that it interrupts.
        waiting = next((outer for outer in self._drafts[-2::-1] if outer.pieces), None)
        (waiting.asides if waiting else self.blocks).extend(done + draft.asides)
        draft.pieces, draft.asides = [], []
