"""Reading a book in TEI, such as a novel of ELTeC.

Frozen annotations are offsets into the text that `read_tei` gives for ELTeC's files, so a change
to the text of any of those needs a new data version.
"""

import html
import re
from dataclasses import replace
from functools import partial
from pathlib import Path

from aficionados.plumbing.errors import AficionadosError
from aficionados.text.blocks import Block, Reason
from aficionados.text.formats.edition import Document, Edition, assemble
from aficionados.text.formats.markup import (
    NOTE_MARK,
    Element,
    Flow,
    Heading,
    Role,
    each,
    read_blocks,
    tag_name,
    words_of,
)
from aficionados.text.formats.tei_inline import DASHES, SPEECH, write_out_inline_markup
from aficionados.text.formats.tidying import tidied
from aficionados.text.formats.xml_files import XML_LANG, read_xml
from aficionados.text.headings import is_frame
from aficionados.text.vocabulary import language_code, pattern

_ROLES = {
    **each(Flow.BLOCK, "p ab lg sp list item table row opener closer salute signed dateline"),
    **each(Flow.BLOCK, "postscript text body group floatingText"),
    **each(Flow.LINE, "l addrLine"),
    **each(Flow.SPACE, "cell s space"),
    **each(Flow.SILENT, "binaryObject"),
    **each(Reason.EDITORIAL, "teiHeader facsimile standOff del desc figDesc index interp fs"),
    **each(Reason.EDITORIAL, "interpGrp metamark surplus location geo idno wit certainty"),
    **each(Reason.EDITORIAL, "listPerson listPlace listOrg listEvent listWit listApp spanGrp"),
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
_FRAME_TYPES = ("prologue", "prelude", "epilogue")
# Front matter as long as this is a part of the story, unless its heading says otherwise.
_SHORTEST_UNNAMED_PROLOGUE = 5000
# What ELTeC and library catalogues add to a title, and to an author's name.
_AFTER_TITLE = re.compile(
    r"(?: ?: ?(?:\w+ ){0,3}ELTeC(?: \w+)?)+\Z| ?\[electronic resource\].*", re.IGNORECASE
)
_LIFE_DATES = re.compile(r" ?\([^()]*\d{4}[^()]*\)\.?\Z|, \d{4}\??[-–](?:\d{4})?\.?\Z")
# Left by the edition's own conversion from HTML. An author may well quote the five of XML.
_STRAY_ENTITY = re.compile(r"&(?!(?:amp|lt|gt|quot|apos);)[A-Za-z]{2,8};")


def read_tei(path: Path) -> Edition:
    """Read the story of a TEI file, going by its markup alone.

    Returns:
        The story as plain text, with its title, author and chapters, and what was left out.
    """
    document = tei_document(read_xml(path), path)
    return assemble(replace(document, blocks=tidied(document.blocks, document.language or "en")))


def tei_document(root: Element, path: Path, language: str = "") -> Document:
    """Read the paragraphs and metadata of a parsed TEI file. `language` overrides the file's."""
    if tag_name(root) == "teiCorpus":
        raise AficionadosError(f"{path} is a TEI corpus. Save each <TEI> as a file of its own.")
    texts = root.findall("{*}text")
    if tag_name(root) not in ("TEI", "TEI.2") or not texts:
        raise AficionadosError(
            f"{path} is XML, but not TEI or XHTML: it has no <text> directly inside <TEI>."
        )
    stated = _stated_language(root, texts[0])
    language = language or stated or "en"
    blocks: list[Block] = []
    for text in root.iter("{*}text"):
        if tag_name(text.getparent()) in ("TEI", "TEI.2"):  # others lie within one of these
            write_out_inline_markup(text, language)
            blocks += map(_without_stray_entities, read_blocks(text, partial(_role, language)))
    statement = "{*}teiHeader/{*}fileDesc/{*}titleStmt/"
    titles = root.findall(statement + "/{*}title[@type='main']") or [
        title for title in root.findall(statement + "{*}title") if not _names_a_series(title)
    ]
    title = _AFTER_TITLE.sub("", words_of(titles[0])) if titles else ""
    authors = map(_author_name, root.iterfind(statement + "{*}author"))
    return Document(blocks, title, "; ".join(authors), stated, has_headings=True)


def _names_a_series(title: Element) -> bool:
    return title.get("type") == "series" or title.get("level") == "s"


def _stated_language(root: Element, text: Element) -> str:
    listed = [each.get("ident", "") for each in root.iterfind("{*}teiHeader//{*}language")]
    only_one = listed[0] if len(listed) == 1 else ""
    return language_code(text.get(XML_LANG) or root.get(XML_LANG) or only_one)


def _author_name(author: Element) -> str:
    """Give an author's name without the dates and identifiers that stand beside it."""
    parts = list(author.iter("{*}forename", "{*}nameLink", "{*}surname"))
    if parts and not "".join(parts[0].getparent().xpath("text()")).strip():
        return " ".join(map(words_of, sorted(parts, key=tag_name)))
    name = next(author.iter("{*}persName", "{*}name"), author)
    return _LIFE_DATES.sub("", words_of(name))


def _without_stray_entities(block: Block) -> Block:
    return block._replace(text=_STRAY_ENTITY.sub(lambda name: html.unescape(name[0]), block.text))


def _role(language: str, element: Element) -> Role:
    """Decide what an element does to the story's text."""
    name, parent = tag_name(element), element.getparent()
    around, kind = tag_name(parent), element.get("type", "").lower()
    if around in ("front", "back") and tag_name(parent.getparent()) == "text":
        if not _frames_the_story(element, around, language):
            return Reason.FRONT if around == "front" else Reason.BACK
    elif _DIVISION.fullmatch(name) and kind in _APPARATUS_TYPES:
        return Reason.APPARATUS
    if name in _ROLES:
        return _ROLES[name]
    if kind == "epigraph" and name in ("quote", "cit", "div"):
        return Reason.EPIGRAPH
    if name in ("pb", "cb", "lb", "milestone", "gap"):
        return _break(name, element)
    if name == "head":
        is_section = around == "body" or _DIVISION.fullmatch(around)
        return Heading(sum(1 for _ in element.iterancestors())) if is_section else Reason.HEADING
    if name == "label":
        return Reason.HEADING if _is_lone_label(element) else Flow.INLINE
    if name in ("ref", "ptr") and _is_note_mark(element):
        return Reason.MARK
    if around in ("choice", "app", "rdgGrp"):
        return Flow.INLINE if element is _preferred_reading(parent) else Reason.EDITORIAL
    if _DIVISION.fullmatch(name) or _DIVISION.fullmatch(around) or around == "body":
        return Flow.BLOCK
    if name == "quote" and element.find("{*}l") is not None:
        return Flow.BLOCK
    if name in SPEECH and _opens_a_turn(element):
        return Flow.NEW_BLOCK
    return Flow.INLINE


def _preferred_reading(alternatives: Element) -> Element:
    """Choose an `<app>`'s lemma or else its first reading, and a `<choice>`'s corrected form."""
    if tag_name(alternatives) == "choice":
        preferred = (child for child in alternatives if tag_name(child) not in _AS_PRINTED)
        return next(preferred, alternatives[0])
    readings = [child for child in alternatives if tag_name(child) in ("lem", "rdg", "rdgGrp")]
    lemmas = (
        each for each in readings if tag_name(each) == "lem" or each.find("{*}lem") is not None
    )
    return next(lemmas, readings[0] if readings else None)


def _opens_a_turn(speech: Element) -> bool:
    """Tell whether a speech opens with a dash, and does not merely resume in mid-sentence."""
    words = words_of(speech)
    return words.startswith(DASHES) and not words.lstrip(" " + "".join(DASHES))[:1].islower()


def _frames_the_story(element: Element, side: str, language: str) -> bool:
    """Tell whether a piece of front or back matter is a prologue or an epilogue."""
    kind = element.get("type", "").lower()
    if kind in _APPARATUS_TYPES or not _DIVISION.fullmatch(tag_name(element)):
        return False
    heading = words_of(element.find("{*}head"))
    if kind in _FRAME_TYPES or is_frame(heading, language):
        return True
    text = words_of(element)
    is_preface = pattern(r"\b<preface_stem>", language).search(heading or text[:40])
    is_named_otherwise = kind not in ("", "liminal") or is_preface
    return side == "front" and not is_named_otherwise and len(text) > _SHORTEST_UNNAMED_PROLOGUE


def _break(name: str, element: Element) -> Flow:
    if element.get("break") == "no":
        return Flow.NO_BREAK
    if name == "lb":
        return Flow.LINE
    return Flow.PAGE_TURN if name in ("pb", "cb") and not element.get("break") else Flow.SPACE


def _is_lone_label(label: Element) -> bool:
    """Tell a label that is a heading from one that runs into a sentence, as a greeting does."""
    parent, text = label.getparent(), words_of(label)
    if tag_name(parent) in ("p", "l") and (label.tail or "").strip() + (parent.text or "").strip():
        return False
    return not text.endswith((",", ":", ";", "—"))


def _is_note_mark(reference: Element) -> bool:
    is_declared = "note" in reference.get("type", "").lower()
    return is_declared or NOTE_MARK.fullmatch(words_of(reference)) is not None
