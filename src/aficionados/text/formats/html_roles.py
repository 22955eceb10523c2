"""What each element of an HTML page does to the story's text.

EPUB's `epub:type` and ARIA's `role` declare what an element is, and are believed. A class name or
an id only suggests it. Neither is believed of an element that holds a chapter.
"""

import re
from collections.abc import Iterable

from aficionados.text import headings
from aficionados.text.blocks import SUBTITLE_LEVEL, UNMARKED_LEVEL, Reason
from aficionados.text.formats.markup import NOTE_MARK, Element, Flow, Heading, Role, each
from aficionados.text.matter.parts import is_prose

_HEADING_TAGS = {f"h{level}": Heading(level) for level in range(1, 7)}
_TAGS: dict[str, Role] = {
    **each(Flow.BLOCK, "p div section article main body blockquote pre hr center address header"),
    **each(Flow.BLOCK, "ul ol li dl dt dd table tr aside hgroup footer nav figure details summary"),
    **each(Flow.BLOCK, "form fieldset legend textarea xmp listing plaintext"),
    **each(Flow.LINE, "br"),
    **each(Flow.SPACE, "td th"),
    **each(Flow.SILENT, "head title script style template iframe noframes noembed"),
    **each(Reason.HIDDEN, "svg math object button select audio video"),
    **each(Reason.EDITORIAL, "del s strike rt rp"),
    **each(Reason.CAPTION, "figcaption caption"),
    **_HEADING_TAGS,
}
_SUBTITLE = Heading(SUBTITLE_LEVEL)
# The names below have no hyphens or prefixes. These count wherever they stand: EPUB's own words,
# and those of Project Gutenberg, Pandoc and word processors.
_KINDS: dict[str, Role] = {
    **each(Reason.FRONT, "pgheader titleblockheader"),
    **each(Reason.BACK, "pgfooter"),
    **each(Reason.APPARATUS, "toc loi landmarks pagelist pgboilerplate navigation"),
    **each(Reason.NOTE, "footnote footnotes endnote endnotes rearnote rearnotes sidenote"),
    **each(Reason.NOTE, "marginnote transnote tnote msofootnotetext msoendnotetext"),
    **each(Reason.PAGE, "pagenum pageno pagenumber runninghead runningheader linenum"),
    **each(Reason.CAPTION, "caption figcenter figleft figright"),
    **each(Reason.EPIGRAPH, "epigraph"),
    **each(Reason.HEADING, "bridgehead"),
    **each(Reason.MARK, "noteref fnanchor footnoteref backlink"),
    **each(Heading(UNMARKED_LEVEL), "chaptertitle chapterheading chapterhead chapternumber"),
    **each(_SUBTITLE, "subtitle"),
}
# These count only where they are declared. A tool may make an id of any chapter's title.
_MATTER: dict[str, Role] = {
    **each(Reason.FRONT, "titlepage halftitlepage cover coverpage copyrightpage imprint"),
    **each(Reason.FRONT, "dedication seriespage"),
    **each(Reason.BACK, "colophon"),
    **each(Reason.APPARATUS, "preface foreword afterword appendix acknowledgments glossary"),
    **each(Reason.APPARATUS, "bibliography introduction index errata credits othercredits"),
    **each(Reason.APPARATUS, "contributors revisionhistory"),
}
_SIDES: dict[str, Role] = {"frontmatter": Reason.FRONT, "backmatter": Reason.BACK}
_TITLES: dict[str, Role] = each(_SUBTITLE, "title fulltitle covertitle ordinal label")
_STORY_TYPES = frozenset(("chapter", "prologue", "epilogue", "conclusion"))
_NOTE_CLASS = re.compile(
    r"(?:fff)?(?:author|chapter|head|foot|end|translator|editor|transcriber)s?notes?(?!ref|link)\w*"
)
_NOTE_ID = re.compile(r"_?(?:fn|ftn|edn|(?:sd)?(?:foot|end)?note)[-_:.]?\d+", re.IGNORECASE)
# How sites of serial fiction introduce an author's remarks, which follow in a <blockquote>.
_NOTE_LABEL = re.compile(
    r"(?:(?:chapter (?:end )?|end |author['’]s )?(?:notes?|summary)|notes for the chapter):?", re.I
)
_PAGE_LABEL = re.compile(r"\W*(?:page|pg|p)?\W*(?:\d*|[ivxlc]+)\W*", re.IGNORECASE)
_NAVIGATION = re.compile(r"toc|contents|top\Z", re.IGNORECASE)
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_LONGEST_SUBTITLE = 200  # characters
_LONGEST_HIDDEN = 300  # more is a page of the story that a script shows in its turn


class HtmlRoles:
    """A function that gives the role of each element of one page."""

    def __init__(self, root: Element, language: str) -> None:
        self._with_headings = _with_ancestors(root.iter(*_HEADING_TAGS))
        self._with_declared_story = _with_ancestors(
            element
            for element in root.iter("body", "section", "article", "div")
            if _STORY_TYPES.intersection(_names(element, "epub:type", "role"))
        )
        self._with_chapters = self._with_declared_story | _with_ancestors(
            heading
            for heading in root.iter(*_HEADING_TAGS)
            if headings.is_named_division(_opening(heading), language) and _heads_prose(heading)
        )

    def __call__(self, element: Element) -> Role:
        """Give an element's role, by its attributes, or else by its tag and its place."""
        default = _TAGS.get(element.tag, Flow.INLINE)
        if default is Flow.SILENT:
            return default
        role = self._named_role(element, default) if element.attrib else None
        return role or self._role_by_place(element, default) or default

    def _named_role(self, element: Element, default: Role) -> Role | None:
        """Give the role that an element's attributes show."""
        declared, styled = _names(element, "epub:type", "role"), _names(element, "class", "id")
        if isinstance(default, Heading) or element in self._with_declared_story:
            return None
        if "pagebreak" in declared + styled and _PAGE_LABEL.fullmatch(_opening(element)):
            return Reason.PAGE
        for table in (_SIDES, _MATTER, _KINDS):
            if role := next((table[name] for name in declared if name in table), None):
                return role
        if element in self._with_chapters:
            return None
        if default is Flow.BLOCK and any(name in _TITLES for name in declared):
            return _SUBTITLE
        if role := next((_KINDS[name] for name in styled if name in _KINDS), None):
            # A <div class="chapter-title"> may hold the heading, and the chapter too.
            is_wrapper = element in self._with_headings or len(element.findall("p")) > 2
            return None if isinstance(role, Heading) and is_wrapper else role
        if any(map(_NOTE_CLASS.fullmatch, styled)):
            return Reason.NOTE
        if default is Flow.BLOCK and _NOTE_ID.fullmatch(element.get("id", "")):
            return Reason.NOTE
        if "hidden" in element.attrib or _HIDDEN.search(element.get("style", "")):
            return self._if_hidden(element)
        is_suspect = default is Flow.BLOCK and any(
            name in _MATTER or name in _SIDES for name in styled
        )
        return Flow.SUSPECT if is_suspect else None

    def _if_hidden(self, element: Element) -> Role | None:
        is_story = element in self._with_headings or len(_opening(element)) > _LONGEST_HIDDEN
        return None if is_story else Reason.HIDDEN

    def _role_by_place(self, element: Element, default: Role) -> Role | None:
        """Give the role that an element's tag and surroundings show."""
        tag, parent = element.tag, element.getparent()
        if tag in ("a", "sup"):
            return Reason.MARK if _is_note_mark(element) else None
        if tag == "noscript":
            return self._if_hidden(element)
        if default is not Flow.BLOCK or element in self._with_chapters:
            return None
        if tag == "nav":
            return Reason.APPARATUS
        if tag == "aside" or _is_linked_note(element) or _is_labelled_note(element):
            return Reason.NOTE
        if tag in ("header", "footer") and parent.tag == "body":  # a site's banner
            return None if element in self._with_headings else Reason.APPARATUS
        if tag == "p" and parent.tag in ("hgroup", "header") and parent in self._with_headings:
            text = _opening(element)
            is_title = len(text) < _LONGEST_SUBTITLE and not headings.is_finished(text)
            return _SUBTITLE if is_title or parent.tag == "hgroup" else None
        return None


def _opening(element: Element) -> str:
    """Give the start of an element's text. Reading all of it, at every depth, would be slow."""
    text = ""
    for piece in element.itertext():
        text = " ".join(f"{text}{piece}.".split())[:-1]  # the stop keeps a final space
        if len(text) > _LONGEST_HIDDEN:
            break
    return text.strip()


def _names(element: Element, *attributes: str) -> list[str]:
    words = " ".join(element.get(attribute, "") for attribute in attributes).lower().split()
    return [re.sub(r"^doc-|^.*:|[-_]", "", word) for word in words]


def _with_ancestors(elements: Iterable[Element]) -> set[Element]:
    found: set[Element] = set()
    for element in elements:
        while element is not None and element not in found:
            found.add(element)
            element = element.getparent()
    return found


def _heads_prose(heading: Element) -> bool:
    """Tell a chapter's heading from its entry in the contents, or from its heading among notes."""
    sibling = heading.getnext()
    for _ in range(4):
        if sibling is None:
            return False
        if sibling.tag in ("p", "div", "section") and not _is_linked_note(sibling):
            text = _opening(sibling)
            if text[:1].isalpha() and is_prose(text):
                return True
        sibling = sibling.getnext()
    return False


def _is_note_mark(element: Element) -> bool:
    """Tell a note's mark from a linked number of the story's own, or the "r" of "Mr"."""
    if len(element) > 2 or (len(element) and len(element[0]) and len(element[0][0])):
        return False  # no mark is so deep
    mark = _opening(element).strip("\ufe0e\ufe0f.")
    if element.tag == "sup":
        return NOTE_MARK.fullmatch(mark) is not None and not mark.isalpha()
    if "#" not in element.get("href", "") or not mark or not NOTE_MARK.fullmatch(mark):
        return False
    parent, previous = element.getparent(), element.getprevious()
    if not mark.isalnum() or parent.tag == "sup" or element.find("sup") is not None:
        return True
    before = (parent.text if previous is None else previous.tail) or ""
    if parent.tag in _HEADING_TAGS or (previous is None and _opening(parent).strip(".") == mark):
        return bool(before[-1:].strip())  # otherwise it is a chapter's number
    return not (before[-1:].isspace() and before.rstrip()[-1:].isalnum())


def _is_linked_note(block: Element) -> bool:
    """Tell whether a paragraph begins with a link back to a note's mark."""
    first = block
    while len(first) and not (first.text or "").strip() and first[0].tag in ("a", "sup", "span"):
        first = first[0]
        if first.tag == "a" and _is_note_mark(first):
            target = first.get("href").partition("#")[2]
            # A numbered paragraph may link to itself, or to the contents.
            is_own = target in (block.get("id"), first.get("id"), first.get("name"))
            return block.tag in ("p", "li") and not is_own and not _NAVIGATION.search(target)
    return False


def _is_labelled_note(element: Element) -> bool:
    """Tell whether an element is a label such as "Chapter Notes", or the quotation below one."""
    label = element.getprevious() if element.tag == "blockquote" else element
    if label is None or label.tag != "p" or label.getnext() is None:
        return False
    return (
        label.getnext().tag == "blockquote" and _NOTE_LABEL.fullmatch(_opening(label)) is not None
    )
