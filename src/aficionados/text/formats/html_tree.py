"""Parsing HTML as a browser does, into the kind of tree that the TEI reader has too."""

import html
import re
from collections.abc import Iterator

from lxml import etree
from selectolax.lexbor import LexborHTMLParser, LexborNode

from aficionados.plumbing.errors import AficionadosError
from aficionados.text.formats.markup import Element
from aficionados.text.formats.xml_files import refuse_entities

DEEPEST_NESTING = 5000  # the standard's algorithm takes time as the square of this

_ATTRIBUTES = frozenset(
    "id class style role epub:type hidden href rel name content property alt lang xml:lang".split()
)
_VOID = "area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr"
# XHTML may close any element at once, whereas HTML would take what follows for its content.
_SELF_CLOSED = re.compile(
    rf"<(?!(?:{_VOID})\b)([a-z][\w:-]*+)((?:\s[^<>]{{0,2000}}[\"'\s])?)\s?/>", re.IGNORECASE
)
_CDATA = re.compile(r"<!\[CDATA\[((?:[^\]<]|\](?!\]>)|<(?!!\[CDATA))*+)\]\]>")
_CONTAINER = re.compile(r"<(/?)(?:div|section|article|blockquote|center|[uod]l)\b", re.IGNORECASE)
# These only style their text, and old pages leave thousands of them open.
_STYLING = frozenset("font b i u em strong big small tt".split())
_NAME = re.compile(r"[a-z][a-z0-9]*")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def parse_html(source: str, name: object) -> Element:
    """Parse HTML or XHTML, and return its `<html>` element. `name` is for error messages."""
    refuse_entities("<!ENTITY" in source, name)
    _check_nesting(source, name)
    source = _CDATA.sub(lambda data: html.escape(data[1]), _SELF_CLOSED.sub(r"<\1\2></\1>", source))
    builder = etree.TreeBuilder(parser=etree.HTMLParser())
    for node, opens in _walk(LexborHTMLParser(source).root):
        if node.is_text_node and opens:
            builder.data(_NOT_XML.sub(" ", node.text_content or ""))
        elif node.is_element_node:
            tag = node.tag if _NAME.fullmatch(node.tag or "") else "span"
            kept = {
                key: _NOT_XML.sub(" ", value or "")
                for key, value in node.attributes.items()
                if key in _ATTRIBUTES
            }
            if tag in _STYLING and not kept:
                continue
            if opens:
                builder.start(tag, kept)
            else:
                builder.end(tag)
    return builder.close()


def _check_nesting(source: str, name: object) -> None:
    depth = 0
    for tag in _CONTAINER.finditer(source):
        depth = max(depth - 1, 0) if tag[1] else depth + 1
        if depth > DEEPEST_NESTING:
            raise AficionadosError(
                f"{name} has more than {DEEPEST_NESTING:,} elements open at once. Close each <div>."
            )


def _walk(root: LexborNode | None) -> Iterator[tuple[LexborNode, bool]]:
    """Yield each node with True as it opens, and with False as it closes."""
    ancestors: list[LexborNode] = []
    node = root
    while node is not None or ancestors:
        if node is None:
            finished = ancestors.pop()
            yield finished, False
            node = finished.next if ancestors else None
        else:
            yield node, True
            ancestors.append(node)
            node = node.first_child
