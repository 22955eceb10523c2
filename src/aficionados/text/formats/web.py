"""Reading HTML and XHTML, alone or as the chapters of an EPUB."""

import re

from lxml import etree

from aficionados.plumbing.errors import AficionadosError
from aficionados.text.formats.blocks import LINE_END, Block, Document
from aficionados.text.formats.edition import Reason
from aficionados.text.formats.markup import (
    NOTE_MARK,
    Element,
    Flow,
    Heading,
    Role,
    each,
    read_blocks,
    words_of,
)
from aficionados.text.formats.xml_files import refuse_entities

_TAGS = {
    **each(Flow.BLOCK, "p div section article main body blockquote pre hr center address header"),
    **each(Flow.BLOCK, "ul ol li dl dt dd table tr aside hgroup footer"),
    **each(Flow.LINE, "br"),
    **each(Flow.SPACE, "td th"),
    **each(Flow.QUOTED, "q"),
    **each(Flow.SILENT, "head title script style template noscript svg math iframe object del s"),
    **each(Flow.SILENT, "button select textarea audio video rt rp"),
    **each(Reason.APPARATUS, "nav"),
    **each(Reason.CAPTION, "figcaption caption"),
    **{f"h{level}": Heading(level) for level in range(1, 7)},
}
# By `epub:type`, `role`, `class` or `id`, with no hyphens: EPUB's own words, and those of Project
# Gutenberg, Pandoc and word processors.
_KINDS = {
    **each(Reason.FRONT, "titlepage halftitlepage cover coverpage copyrightpage imprint"),
    **each(Reason.FRONT, "dedication pgheader titleblockheader"),
    **each(Reason.BACK, "colophon pgfooter"),
    **each(Reason.APPARATUS, "toc loi landmarks pagelist preface foreword afterword appendix"),
    **each(Reason.APPARATUS, "acknowledgments glossary bibliography pgboilerplate navigation"),
    **each(Reason.NOTE, "footnote footnotes endnote endnotes rearnote rearnotes sidenote"),
    **each(Reason.NOTE, "marginnote transnote tnote msofootnotetext"),
    **each(Reason.PAGE, "pagenum pageno pagenumber runninghead runningheader"),
    **each(Reason.CAPTION, "caption figcenter figleft figright"),
    **each(Reason.EPIGRAPH, "epigraph"),
    **each(Reason.HEADING, "subtitle bridgehead"),
    **each(Flow.SILENT, "noteref fnanchor footnoteref backlink"),
    **each(Heading(2), "chaptertitle chapterheading chapterhead chapternumber"),
}
_FRAMES = frozenset(("prologue", "epilogue"))
_NOTE_ID = re.compile(r"_?(?:fn|ftn|edn|(?:sd)?(?:foot|end)?note)[-_:.]?\d+", re.IGNORECASE)
_PAGE_LABEL = re.compile(r"\W*(?:page|pg|p)?\W*(?:\d*|[ivxlc]+)\W*", re.IGNORECASE)
_HIDDEN = re.compile(r"display\s*:\s*none")
_DROP_CAPITAL = re.compile(r"[\"'“‘]?[A-Z]")  # a picture of a chapter's first letter
_BLANK_LINE = re.compile(r"\n[ \t]*\n")
_XML_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*>")
# XHTML may close these at once, whereas HTML would take the rest of the file for their content.
_EMPTY_RAW_ELEMENT = re.compile(r"<(?:title|script|style)\b[^<>]{0,500}/>")
_TWO_BREAKS = re.compile(rf"{LINE_END * 2}[ \t\n\xa0]*+{LINE_END * 2}")


def html_document(source: str, name: object) -> Document:
    refuse_entities("<!ENTITY" in source, name)
    parser = etree.HTMLParser(remove_comments=True, remove_pis=True, huge_tree=True)
    source = _EMPTY_RAW_ELEMENT.sub("", _XML_DECLARATION.sub("", source))
    root = etree.fromstring(source, parser) if source.strip() else None
    # The parser would pass over the rest of the book without a word.
    if fatal := parser.error_log.filter_from_fatals():
        raise AficionadosError(f"{name} cannot be read as HTML: {fatal[0].message.strip()}.")
    if root is None:
        return Document([])
    for preformatted in root.iter("pre"):
        for element in preformatted.iter():
            element.text = _BLANK_LINE.sub(LINE_END * 4, element.text or "")
    for image in root.iter("img"):
        if _DROP_CAPITAL.fullmatch(image.get("alt", "")) and (image.tail or "")[:1].islower():
            image.tail = image.get("alt") + image.tail
    blocks = [
        Block(text, block.reason, block.level)
        for block in read_blocks(root, _role)
        for text in ([block.text] if block.reason else _TWO_BREAKS.split(block.text))
    ]
    meta = {tag.get("name", "").lower(): tag.get("content", "") for tag in root.iter("meta")}
    title = meta.get("dc.title") or words_of(root.find("head/title"))
    return Document(blocks, title, meta.get("author") or meta.get("dc.creator", ""))


def _role(element: Element) -> Role:
    tag = element.tag
    default = _TAGS.get(tag, Flow.INLINE)
    if default is Flow.SILENT or "hidden" in element.attrib:
        return Flow.SILENT
    if _HIDDEN.search(element.get("style", "")):
        return Flow.SILENT
    if isinstance(default, Heading):
        return default
    if (declared := _declared_role(element)) is not None:
        return declared
    if _is_note_mark(element):
        return Flow.SILENT
    if default is Flow.BLOCK and _is_note(element):
        return Reason.NOTE
    if tag in ("header", "footer", "aside") and _surrounds_the_text(element):
        return Reason.APPARATUS
    return default


def _declared_role(element: Element) -> Role | None:
    def kinds(*attributes: str) -> list[str]:
        words = " ".join(element.get(attribute, "") for attribute in attributes).lower().split()
        return [re.sub(r"^doc-|^.*:|[-_]", "", word) for word in words]

    if not element.attrib:
        return None
    meant, styled = kinds("epub:type", "role"), kinds("class", "id")
    if "pagebreak" in meant + styled and _PAGE_LABEL.fullmatch(words_of(element)):
        return Reason.PAGE
    if "introduction" in meant or "index" in meant:
        return Reason.APPARATUS
    for side, reason in (("frontmatter", Reason.FRONT), ("backmatter", Reason.BACK)):
        if side in meant:
            inner = (part.get("epub:type", "").split() for part in element.iter("body", "section"))
            return None if any(map(_FRAMES.intersection, inner)) else reason
    return next((_KINDS[kind] for kind in meant + styled if kind in _KINDS), None)


def _is_note_mark(element: Element) -> bool:
    if element.tag == "sup":  # but not the raised letters of "Mr" or "2nd"
        mark = words_of(element)
        return NOTE_MARK.fullmatch(mark) is not None and not mark.isalpha()
    if element.tag != "a" or "#" not in element.get("href", ""):
        return False
    return NOTE_MARK.fullmatch(words_of(element).strip("\ufe0e\ufe0f.")) is not None


def _is_note(block: Element) -> bool:
    """A note is named as one, or it begins with a link back to its mark."""
    if _NOTE_ID.fullmatch(block.get("id", "")):
        return True
    first = block
    while len(first) and not (first.text or "").strip() and first[0].tag in ("a", "sup", "span"):
        first = first[0]
        if first.tag == "a" and words_of(first) and _is_note_mark(first):
            return block.tag in ("p", "li")
    return False


def _surrounds_the_text(element: Element) -> bool:
    """A site's banner or side bar, unlike a chapter's header or the signature of a letter."""
    if element.tag == "aside":
        return True
    has_heading = next(element.iter("h1", "h2", "h3"), None) is not None
    return element.getparent().tag == "body" and not has_heading
