"""Telling an HTML page's notes, note marks and links back by their shape, where no name does."""

import re

from aficionados.text import headings
from aficionados.text.formats.html_names import HEADING_TAGS
from aficionados.text.formats.markup import NOTE_MARK, Element, opening
from aficionados.text.matter.parts import is_speech

# How sites of serial fiction introduce an author's remarks, which follow in a <blockquote>.
_NOTE_LABEL = re.compile(
    r"(?:(?:chapter (?:end )?|end |author['’]s )?(?:notes?|summary)|notes for the chapter):?", re.I
)
_NAVIGATION = re.compile(r"toc|contents|top\Z", re.IGNORECASE)
_LONGEST_NOTE = 5  # paragraphs


def is_note(block: Element) -> bool:
    """Tell whether a block is a note, by its link to a mark or by a label."""
    return is_linked_note(block) or _wraps_note(block) or _is_labelled_note(block)


def is_note_mark(element: Element) -> bool:
    """Tell a note's mark from a linked number of the story's own, or the "r" of "Mr"."""
    if len(element) > 2 or (len(element) and len(element[0]) and len(element[0][0])):
        return False  # no mark is so deep
    mark = opening(element).strip("\ufe0e\ufe0f.")
    if element.tag == "sup":
        return NOTE_MARK.fullmatch(mark) is not None and not mark.isalpha()
    if "#" not in element.get("href", "") or not mark or not NOTE_MARK.fullmatch(mark):
        return False
    parent, previous = element.getparent(), element.getprevious()
    if not mark.isalnum() or parent.tag == "sup" or element.find("sup") is not None:
        return True
    before = (parent.text if previous is None else previous.tail) or ""
    if parent.tag in HEADING_TAGS or (previous is None and opening(parent).strip(".") == mark):
        return bool(before[-1:].strip())  # otherwise it is a chapter's number
    return not (before[-1:].isspace() and before.rstrip()[-1:].isalnum())


def is_linked_note(block: Element) -> bool:
    """Tell whether a paragraph begins with a link back to a note's mark."""
    first = block
    while len(first) and not (first.text or "").strip() and first[0].tag in ("a", "sup", "span"):
        first = first[0]
        if first.tag == "a" and is_note_mark(first):
            target = first.get("href").partition("#")[2]
            # A numbered paragraph may link to itself, or to the contents.
            is_own = target in (block.get("id"), first.get("id"), first.get("name"))
            return block.tag in ("p", "li") and not is_own and not _NAVIGATION.search(target)
    return False


def _wraps_note(box: Element) -> bool:
    """Tell whether an element holds one note, of which only the first paragraph is linked."""
    if box.tag != "div" or not 1 < len(box) <= _LONGEST_NOTE or not is_linked_note(box[0]):
        return False
    is_numbered = re.match(r"\W?\d|\[\w\]", opening(box[0])) is not None
    is_plain = all(each.tag == "p" and not is_speech(opening(each)) for each in box)
    below = box.getnext()
    return is_numbered and is_plain and (below is None or below.tag != "p")


def _is_labelled_note(element: Element) -> bool:
    """Tell whether an element is a label such as "Chapter Notes", or the quotation below one."""
    label = element.getprevious() if element.tag == "blockquote" else element
    if label is None or label.tag != "p" or label.getnext() is None:
        return False
    return label.getnext().tag == "blockquote" and _NOTE_LABEL.fullmatch(opening(label)) is not None


def is_link_to_contents(block: Element) -> bool:
    """Tell whether a paragraph is only a link such as "Back to the top"."""
    if block.tag != "p" or len(block) != 1:
        return False
    if not _NAVIGATION.fullmatch(block[0].get("href", "").partition("#")[2]):
        return False
    text = opening(block)
    # A chapter's heading may be such a link too, but it has a number.
    return text == opening(block[0]) and not headings.is_numbered(text)
