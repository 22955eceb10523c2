"""Reading a book in TEI, such as a novel of ELTeC.

Frozen annotations are offsets into the text that `read_tei` gives, so a change to that text needs
a new data version.
"""

import html
import re
from pathlib import Path

from aficionados.plumbing.errors import AficionadosError
from aficionados.text.formats.blocks import Block, Document, assemble, tidied
from aficionados.text.formats.edition import Edition, Reason
from aficionados.text.formats.limits import read_bytes
from aficionados.text.formats.markup import (
    NOTE_MARK,
    Element,
    Flow,
    Heading,
    Role,
    each,
    parse_xml,
    read_blocks,
    tag_name,
    words_of,
)

_ROLES = {
    **each(Flow.BLOCK, "p ab lg sp list item table row opener closer salute signed dateline"),
    **each(Flow.BLOCK, "postscript text body group floatingText"),
    **each(Flow.LINE, "l addrLine"),
    **each(Flow.SPACE, "cell s space"),
    **each(Flow.SILENT, "teiHeader facsimile standOff del rdg desc figDesc index interp"),
    **each(Flow.SILENT, "interpGrp metamark surplus binaryObject"),
    **each(Reason.FRONT, "titlePage docTitle docAuthor docImprint byline"),
    **each(Reason.APPARATUS, "castList listBibl"),
    **each(Reason.HEADING, "trailer"),
    **each(Reason.NOTE, "note noteGrp witDetail"),
    **each(Reason.PAGE, "fw"),
    **each(Reason.CAPTION, "figure"),
    **each(Reason.EPIGRAPH, "epigraph argument"),
    **each(Reason.SPEAKER, "speaker"),
}
_DIVISION = re.compile(r"div[1-7]?")
_APPARATUS_TYPES = frozenset(
    "titlepage toc contents preface foreword dedication acknowledgements acknowledgments notes "
    "footnotes endnotes glossary index appendix bibliography colophon imprint advertisement "
    "advertisements errata frontispiece".split()
)
_AS_PRINTED = frozenset(("sic", "orig", "abbr"))
_FRAME = re.compile(r"\W*(?:the )?(?:prologue|prelude|epilogue)\b", re.IGNORECASE)
_PREFACE = re.compile(r"\b(?:prefa[ct]|introduct|foreword|note|memoir|dedicat)", re.IGNORECASE)
# Front matter as long as this is a part of the story, unless its heading says otherwise.
_SHORTEST_UNNAMED_PROLOGUE = 5000
_EDITION_SUFFIX = re.compile(r"(?: ?: ?ELTeC edition)+\Z", re.IGNORECASE)
_LIFE_DATES = re.compile(r" ?\([^()]*\d{4}[^()]*\)\.?\Z")
# Left by the edition's own conversion from HTML. An author may well quote the five of XML.
_STRAY_ENTITY = re.compile(r"&(?!(?:amp|lt|gt|quot|apos);)[A-Za-z]{2,8};")


def read_tei(path: Path) -> Edition:
    """The story of a TEI file as plain text, with its title, author and chapters."""
    document = tei_document(parse_xml(read_bytes(path), path), path)
    return assemble(tidied(document.blocks), document.title, document.author)


def tei_document(root: Element, path: Path) -> Document:
    if tag_name(root) == "teiCorpus":
        raise AficionadosError(f"{path} is a TEI corpus. Save each <TEI> as a file of its own.")
    text = root.find("{*}text")
    if tag_name(root) not in ("TEI", "TEI.2") or text is None:
        raise AficionadosError(
            f"{path} is XML, but not TEI or XHTML: it has no <text> directly inside <TEI>."
        )
    blocks = [_without_stray_entities(block) for block in read_blocks(text, _role)]
    statement = "{*}teiHeader/{*}fileDesc/{*}titleStmt/"
    title = _EDITION_SUFFIX.sub("", words_of(root.find(statement + "{*}title")))
    authors = (_LIFE_DATES.sub("", words_of(a)) for a in root.iterfind(statement + "{*}author"))
    return Document(blocks, title, "; ".join(authors), marks_matter=True)


def _without_stray_entities(block: Block) -> Block:
    return block._replace(text=_STRAY_ENTITY.sub(lambda name: html.unescape(name[0]), block.text))


def _role(element: Element) -> Role:
    name, parent = tag_name(element), element.getparent()
    around = tag_name(parent)
    if around in ("front", "back") and tag_name(parent.getparent()) == "text":
        if not _frames_the_story(element, around):
            return Reason.FRONT if around == "front" else Reason.BACK
    elif _DIVISION.fullmatch(name) and element.get("type", "").lower() in _APPARATUS_TYPES:
        return Reason.APPARATUS
    if name in _ROLES:
        return _ROLES[name]
    if name in ("pb", "cb", "lb", "milestone", "gap"):
        return _break(name, element)
    if name == "head":
        is_section = around == "body" or _DIVISION.fullmatch(around)
        return Heading(sum(1 for _ in element.iterancestors())) if is_section else Reason.HEADING
    if name == "label":
        return Reason.HEADING if _is_lone_label(element) else Flow.INLINE
    if name in ("ref", "ptr") and _is_note_mark(element):
        return Flow.SILENT
    if around == "choice":
        corrected = (child for child in parent if tag_name(child) not in _AS_PRINTED)
        return Flow.INLINE if element is next(corrected, parent[0]) else Flow.SILENT
    if _DIVISION.fullmatch(name) or _DIVISION.fullmatch(around) or around == "body":
        return Flow.BLOCK
    if name == "quote" and element.find("{*}l") is not None:
        return Flow.BLOCK
    return Flow.INLINE


def _frames_the_story(element: Element, side: str) -> bool:
    """Whether a piece of front or back matter is a prologue or an epilogue."""
    kind = element.get("type", "").lower()
    if kind in _APPARATUS_TYPES or not _DIVISION.fullmatch(tag_name(element)):
        return False
    heading = words_of(element.find("{*}head"))
    if _FRAME.match(kind) or _FRAME.match(heading):
        return True
    text = words_of(element)
    is_named_otherwise = kind not in ("", "liminal") or _PREFACE.search(heading or text[:40])
    return side == "front" and not is_named_otherwise and len(text) > _SHORTEST_UNNAMED_PROLOGUE


def _break(name: str, element: Element) -> Flow:
    if element.get("break") == "no":
        return Flow.NO_BREAK
    if name == "lb":
        return Flow.LINE
    return Flow.PAGE_TURN if name in ("pb", "cb") and not element.get("break") else Flow.SPACE


def _is_lone_label(label: Element) -> bool:
    """A label is a heading, unless it runs into a sentence as a diary's date or a greeting does."""
    parent, text = label.getparent(), words_of(label)
    if tag_name(parent) in ("p", "l") and (label.tail or "").strip() + (parent.text or "").strip():
        return False
    return not text.endswith((",", ":", ";", "—"))


def _is_note_mark(reference: Element) -> bool:
    is_declared = "note" in reference.get("type", "").lower()
    return is_declared or NOTE_MARK.fullmatch(words_of(reference)) is not None
