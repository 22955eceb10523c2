"""Parsing XML safely, and walking a tree of TEI or HTML for its paragraphs."""

import html
import re
from collections.abc import Callable
from enum import Enum, auto
from typing import Any, NamedTuple

from lxml import etree

from aficionados.plumbing.errors import AficionadosError
from aficionados.text.formats.blocks import LINE_END, Block
from aficionados.text.formats.edition import Reason
from aficionados.text.hyphens import PAGE_TURN

Element = Any  # lxml has no type annotations

# What stands in the text for a note: 12, [12], *, †, (a), iv
NOTE_MARK = re.compile(r"[\[({]?(?:\d{1,4}|[*†‡§¶↩]{0,3}|[a-z]|[ivx]{1,5})[\])}]?")


class Flow(Enum):
    """What an element does to the running text."""

    INLINE = auto()
    BLOCK = auto()
    LINE = auto()  # stands on a line of its own
    SPACE = auto()
    PAGE_TURN = auto()
    NO_BREAK = auto()  # ends a line or page inside a word
    QUOTED = auto()  # stands for quotation marks
    SILENT = auto()  # holds nothing that a reader of the book sees


class Heading(NamedTuple):
    level: int


Role = Flow | Heading | Reason

_AROUND = {
    Flow.LINE: (LINE_END, LINE_END),
    Flow.SPACE: (" ", " "),
    Flow.PAGE_TURN: (PAGE_TURN, ""),
    Flow.QUOTED: ("“", "”"),
}
# These may interrupt a sentence, which then goes on.
_ASIDES = (Reason.NOTE, Reason.PAGE, Reason.CAPTION)


def each(role: Role, names: str) -> dict[str, Role]:
    return dict.fromkeys(names.split(), role)


def refuse_entities(declares_entities: bool, name: object) -> None:
    if declares_entities:
        raise AficionadosError(
            f"{name} declares XML entities, and entity expansion is refused: it can fill the "
            "memory or read other files. Write the characters out, and delete each <!ENTITY>."
        )


def parse_xml(data: bytes, name: object, recover: bool = False) -> Element:
    """`recover` passes over slips, and so is for files that hold none of the story."""
    # Zero bytes go, so that a declaration in UTF-16 is seen too.
    refuse_entities(b"<!ENTITY" in data.replace(b"\0", b""), name)
    parser = etree.XMLParser(
        resolve_entities=False,
        recover=recover,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
        collect_ids=False,  # an id that is used twice is no reason to refuse a book
    )
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        raise AficionadosError(f"{name} is not well-formed XML: {error.msg}.") from error
    if root is None:
        raise AficionadosError(f"{name} is not XML.")
    return root


def tag_name(element: Element) -> str:
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def words_of(element: Element | None) -> str:
    return "" if element is None else " ".join("".join(element.itertext()).split())


def read_blocks(root: Element, role_of: Callable[[Element], Role]) -> list[Block]:
    """The paragraphs and headings under `root` in order, with all that is left out."""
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
    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self._drafts = [_Draft()]
        self._inside_word = False

    def write(self, text: str | None) -> None:
        if text and self._inside_word:
            text = text.lstrip()
            self._inside_word = not text
        if text:
            self._drafts[-1].pieces.append(text)

    def open(self, role: Role) -> None:
        outer = self._drafts[-1]
        if role is Flow.NO_BREAK:
            while outer.pieces and not outer.pieces[-1].strip():
                outer.pieces.pop()
            last = outer.pieces.pop().rstrip() if outer.pieces else ""
            # A hyphen here may be the printer's or the author's, as at any line's end.
            outer.pieces.append(last + "\n" * last.endswith("-"))
            self._inside_word = True
        elif isinstance(role, Flow):
            self._edge(role, 0)
        else:
            if role not in _ASIDES:
                self.end_block()
            is_within_omission = outer.reason not in (None, Reason.HEADING)
            if is_within_omission:
                self._drafts.append(_Draft(outer.reason))
            elif isinstance(role, Heading):
                self._drafts.append(_Draft(Reason.HEADING, role.level))
            else:
                self._drafts.append(_Draft(role))

    def close(self, role: Role) -> None:
        if isinstance(role, Flow):
            self._edge(role, 1)
            return
        self.end_block(keep_empty=isinstance(role, Heading))
        self._drafts.pop()
        if role not in _ASIDES:
            self.end_block()

    def _edge(self, flow: Flow, side: int) -> None:
        if flow is Flow.BLOCK:
            self.end_block()
        elif flow in _AROUND:
            self.write(_AROUND[flow][side])

    def end_block(self, keep_empty: bool = False) -> None:
        draft = self._drafts[-1]
        text = "".join(draft.pieces)
        done = [Block(text, draft.reason, draft.level)] if keep_empty or text.strip() else []
        # An aside comes after the paragraph that it interrupts.
        waiting = next((outer for outer in self._drafts[-2::-1] if outer.pieces), None)
        (waiting.asides if waiting else self.blocks).extend(done + draft.asides)
        draft.pieces, draft.asides = [], []
