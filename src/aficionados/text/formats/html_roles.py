"""What each element of an HTML page does to the story's text.

EPUB's `epub:type` and ARIA's `role` declare what an element is, and are believed. A class name or
an id only suggests it. Neither is believed of an element that holds a chapter.
"""

import re
from collections.abc import Iterable
from itertools import islice, takewhile

from aficionados.text import headings
from aficionados.text.blocks import Reason
from aficionados.text.formats.html_names import (
    HEADING_TAGS,
    KINDS,
    MATTER,
    NOTE_CLASS,
    NOTE_ID,
    QUOTED_CLASS,
    SIDES,
    STORY_TYPES,
    SUBTITLE,
    TITLE_CLASS,
    TITLES,
    names_of,
)
from aficionados.text.formats.html_notes import (
    is_link_to_contents,
    is_linked_note,
    is_note,
    is_note_mark,
)
from aficionados.text.formats.markup import (
    OPENING_LENGTH,
    Element,
    Flow,
    Heading,
    Role,
    each,
    opening,
)
from aficionados.text.matter.parts import is_prose, is_speech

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
    **HEADING_TAGS,
}
_PAGE_LABEL = re.compile(r"\W*(?:page|pg|p)?\W*(?:\d*|[ivxlc]+)\W*", re.IGNORECASE)
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_LONGEST_SUBTITLE = 200  # characters
_DEEPEST_TITLE = 5  # elements around it
_LONGEST_HIDDEN = OPENING_LENGTH  # more is a page of the story that a script shows in its turn


class HtmlRoles:
    """A function that gives the role of each element of one page."""

    def __init__(self, root: Element, language: str) -> None:
        self._is_body_matter = "bodymatter" in names_of(next(root.iter("body"), root), "epub:type")
        self._with_headings = _with_ancestors(root.iter(*HEADING_TAGS))
        self._with_declared_story = _with_ancestors(
            element
            for element in root.iter("body", "section", "article", "div")
            if STORY_TYPES.intersection(names_of(element, "epub:type", "role"))
        )
        chapters = [
            heading
            for heading in root.iter(*HEADING_TAGS)
            if headings.is_named_division(opening(heading), language) and _heads_prose(heading)
        ]
        self._with_chapters = self._with_declared_story | _with_ancestors(chapters)
        self._with_frames = _with_ancestors(
            heading for heading in chapters if headings.is_frame(opening(heading), language)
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
        declared = names_of(element, "epub:type", "role")
        styled = names_of(element, "class", *(() if _is_named_after_heading(element) else ("id",)))
        if isinstance(default, Heading) or element in self._with_declared_story:
            return None
        if "pagebreak" in declared + styled and _PAGE_LABEL.fullmatch(opening(element)):
            return Reason.PAGE
        if "introduction" in declared and self._is_body_matter:
            return None  # the author's own opening
        # Publishers count a prologue as front matter, but it is story.
        for table in ({} if element in self._with_frames else SIDES, MATTER, KINDS):
            if role := next((table[name] for name in declared if name in table), None):
                return role
        if element in self._with_chapters:
            return None
        if default is Flow.BLOCK and any(name in TITLES for name in declared):
            return SUBTITLE
        if role := next((KINDS[name] for name in styled if name in KINDS), None):
            # A <div class="chapter-title"> may hold the heading, and the chapter too.
            is_wrapper = element in self._with_headings or len(element.findall("p")) > 2
            return None if isinstance(role, Heading) and is_wrapper else role
        if _is_styled_as_title(element):
            return SUBTITLE
        if any(map(NOTE_CLASS.fullmatch, styled)):
            return Reason.NOTE
        if default is Flow.BLOCK and NOTE_ID.fullmatch(element.get("id", "")):
            return Reason.NOTE
        if "hidden" in element.attrib or _HIDDEN.search(element.get("style", "")):
            return self._if_hidden(element)
        if default is Flow.INLINE and "line" in styled:
            return Flow.LINE
        is_suspect = default is Flow.BLOCK and any(
            name in MATTER or name in SIDES for name in styled
        )
        return Flow.SUSPECT if is_suspect else None

    def _if_hidden(self, element: Element) -> Role | None:
        text, before = opening(element), element.getprevious()
        is_initial = len(text) == 1 and before is not None and before.tag == "img"  # as a picture
        is_story = element in self._with_headings or len(text) > _LONGEST_HIDDEN or is_initial
        return None if is_story else Reason.HIDDEN

    def _role_by_place(self, element: Element, default: Role) -> Role | None:
        """Give the role that an element's tag and surroundings show."""
        tag, parent = element.tag, element.getparent()
        if tag in ("a", "sup"):
            return Reason.MARK if is_note_mark(element) else None
        if tag == "noscript":
            return self._if_hidden(element)
        if default is not Flow.BLOCK or element in self._with_chapters:
            return None
        if tag == "nav" or is_link_to_contents(element):
            return Reason.APPARATUS
        if tag == "aside" and not any(map(QUOTED_CLASS.search, names_of(element, "class"))):
            return Reason.NOTE
        if is_note(element):
            return Reason.NOTE
        if tag in ("header", "footer") and parent.tag == "body":  # a site's banner
            return None if element in self._with_headings else Reason.APPARATUS
        if tag == "p" and parent.tag in ("hgroup", "header") and parent in self._with_headings:
            text = opening(element)
            is_title = len(text) < _LONGEST_SUBTITLE and not headings.is_finished(text)
            return SUBTITLE if is_title or parent.tag == "hgroup" else None
        return None


def _is_named_after_heading(element: Element) -> bool:
    """Tell whether a chapter's id was made from its title, and so says nothing of its kind."""
    if not len(element) or element[0].tag not in HEADING_TAGS:
        return False
    title = re.sub(r"[\W_]", "", opening(element[0]).lower())
    return names_of(element, "id") == [title] and _heads_prose(element[0])


def _is_styled_as_title(element: Element) -> bool:
    """Tell whether a paragraph has a title's class, and opens a page or is below another title."""
    if not (own := _title_class(element)):
        return False
    text, above = opening(element), element.getprevious()
    is_sentence = headings.is_finished(text) and headings.lower_share(text) > 0.3
    if is_sentence or len(text) > _LONGEST_SUBTITLE:
        return False
    if above is None:
        outer = takewhile(lambda each: each.tag != "body", element.iterancestors())
        return all(each.getprevious() is None for each in islice(outer, _DEEPEST_TITLE))
    return above.tag in HEADING_TAGS or _title_class(above) not in ("", own)


def _title_class(element: Element) -> str:
    classes = names_of(element, "class") if element.tag == "p" else []
    return next(filter(TITLE_CLASS.fullmatch, classes), "")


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
        if sibling.tag in ("p", "div", "section") and not is_linked_note(sibling):
            text = opening(sibling)
            if is_speech(text) or (text[:1].isalpha() and is_prose(text)):
                return True
        sibling = sibling.getnext()
    return False
