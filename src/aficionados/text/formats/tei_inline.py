"""Writing out the spaces and quotation marks that TEI's inline elements only imply."""

import re

from lxml import etree

from aficionados.text.formats.markup import Element, put_in_quotes, tag_name, trim_end, words_of

SPEECH = ("said", "q")
DASHES = ("—", "–", "―", "-")

# These hold only elements, so white space directly inside them is indentation.
_CONTAINERS = ("choice", "app", "rdgGrp", "subst")
_NAMES = ("persName", "placeName", "orgName", "place", "name", "rs", "seg")
_TOKENS = ("w", "pc")
_OWN_MARKS = (*"\"'“‘«»„‚‹›", *DASHES)
_ENDS_A_WORD = re.compile(r"[.,;:!?…)\]”]|['’](?:s|d|m|re|ve|ll)?(?!\w)|n['’]t\b")
_BEGINS_A_WORD = ("(", "[", "“", "‘", "„", "¿", "¡", "-")


def write_out_inline_markup(text: Element, language: str) -> None:
    """Change a `<text>` in place, so that its characters are those of the printed page."""
    for container in _all(text, _CONTAINERS):
        container.text = (container.text or "").strip()
        for child in container:
            child.tail = (child.tail or "").strip()
    for name in _all(text, _NAMES):
        if _ENDS_A_WORD.match(name.tail or ""):
            trim_end(name)
    if _all(text, _TOKENS):
        _space_tokens(text)
    speeches = [each for each in _all(text, SPEECH) if each.get("direct") != "false"]
    unmarked = [speech for speech in speeches if not _has_own_marks(speech)]
    # An edition that keeps the printed marks has left the other speeches unmarked on purpose.
    if 2 * len(unmarked) >= len(speeches):
        for speech in unmarked:
            put_in_quotes(speech, language)


def _all(text: Element, names: tuple[str, ...]) -> list[Element]:
    return list(text.iter(*(f"{{*}}{name}" for name in names)))


def _has_own_marks(speech: Element) -> bool:
    previous = speech.getprevious()
    before = (speech.getparent().text if previous is None else previous.tail) or ""
    # A mark that closes an earlier speech has a space after it, and a dash may be the narrator's.
    is_inside_marks = before.endswith(_OWN_MARKS) or before.strip() in _OWN_MARKS
    return is_inside_marks or not words_of(speech) or words_of(speech).startswith(_OWN_MARKS)


def _space_tokens(text: Element) -> None:
    """Put a space between neighbouring `<w>` and `<pc>` elements, unless they are joined."""
    previous = None
    between: list[tuple[Element, str]] = []  # each place for text since the previous token
    walk = etree.iterwalk(text, events=("start", "end"))
    for event, element in walk:
        is_token = tag_name(element) in _TOKENS
        if event == "end":
            if is_token:
                previous, between = element, []
            between.append((element, "tail"))
        elif not is_token:
            between.append((element, "text"))
        else:
            walk.skip_subtree()
            gap = "".join(getattr(holder, place) or "" for holder, place in between)
            if previous is not None and not gap.strip():
                for holder, place in between:
                    setattr(holder, place, "")
                setattr(*between[-1], "" if _are_joined(previous, element, gap) else " ")


def _are_joined(left: Element, right: Element, gap: str) -> bool:
    if left.get("join") in ("right", "both") or right.get("join") in ("left", "both"):
        return True
    before, after = words_of(left), words_of(right)
    if _ENDS_A_WORD.match(after) or before in _BEGINS_A_WORD:
        return True
    # With no space between them, a hyphen, a dash or an elision holds two words together.
    return not gap and (after.startswith(DASHES) or before.endswith((*DASHES, "'", "’")))
