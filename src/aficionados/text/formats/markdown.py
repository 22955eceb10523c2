"""Reading Markdown, by way of the HTML that it stands for."""

import html
import re
from collections.abc import MutableMapping, Sequence
from functools import cache
from typing import Any

import yaml
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin

from aficionados.text import headings
from aficionados.text.formats.edition import Document
from aficionados.text.formats.web import html_document
from aficionados.text.vocabulary import language_code

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?)\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
_FIELDS = frozenset("title author authors lang language date tags layout".split())
_PANDOC_TITLE = re.compile(r"% *(?P<title>.*)\n(?:% *(?P<author>.*)\n)?(?:%.*\n)?")
_HEADING_ATTRIBUTES = re.compile(r"\s*\{[#.-][^{}]*\}\Z")
# CommonMark takes any <words in brackets> for a tag, though some stories write speech so.
_REAL_TAG = re.compile(
    r"""\s*<(?:[!?/]|(?:[a-z][a-z0-9]*|[A-Z][A-Z0-9]*)(?:\s*/?>|\s+(?:[\w:-]+\s*=|hidden|open)))"""
)
_TILDES = re.compile(r"^~{3,}+ *$", re.MULTILINE)
_CODE_IN_TILDES = re.compile(r"^~{3,}+ *[\w{]", re.MULTILINE)
# The edge of Pandoc's box, or a new page.
_DIVIDER = re.compile(r"^(?::{3,}+(?: *+(?:\{.*\}|\w++) *+:*+)?|\\newpage) *$", re.MULTILINE)
# Pandoc's [words]{.smallcaps}, and the {width=50%} after a picture.
_STYLED = re.compile(r"\[([^\[\]]*+)\]\{[#.][^{}]{1,200}+\}|(?<=\))\{\w+=[^{}]{1,200}+\}")
_LONGEST_UNDERLINED_HEADING = 80
_LONGEST_LIST = 99  # a larger number that opens a paragraph is a year


def markdown_document(source: str, name: object, language: str = "") -> Document:
    """Read CommonMark, with the tables, footnotes and front matter that most editors add."""
    fields, source = _front_matter(source)
    stated = language_code(_as_text(fields.get("lang") or fields.get("language")))
    language = language or stated or "en"
    parser, notes = _parser(), dict[str, Any]()
    if not _CODE_IN_TILDES.search(source):  # so tildes only end scenes
        source = _TILDES.sub("\n***\n", source)
    source = _DIVIDER.sub("\n***\n", _STYLED.sub(lambda styled: styled[1] or "", source))
    tokens = parser.parse(source, notes)
    for at, token in enumerate(tokens):
        if token.type == "heading_open":
            _mend_heading(token, tokens[at + 1], tokens[at + 2], language)
        elif token.type == "inline" and token.content.startswith("| "):
            _mend_verse(token.children or [])
    page = parser.renderer.render(tokens, parser.options, notes)
    title = _as_text(fields.get("title"), "type", "main")
    authors = fields.get("author") or fields.get("authors") or fields.get("creator")
    blocks = html_document(page, name, language).blocks
    return Document(blocks, title, _as_text(authors, "role", "author", "aut"), stated)


def _front_matter(source: str) -> tuple[dict[str, object], str]:
    """Split a file into its metadata and the rest."""
    if pandoc := _PANDOC_TITLE.match(source):
        return dict(pandoc.groupdict()), source[pandoc.end() :]
    header = _FRONT_MATTER.match(source)
    if not header:
        return {}, source
    try:
        fields = yaml.load(header[1], yaml.BaseLoader)  # which keeps "1984" as text
    except (yaml.YAMLError, RecursionError):
        # A title with a colon in it is no YAML unless it is quoted, and people seldom quote it.
        pairs = [line.split(": ", 1) for line in header[1].splitlines() if line.strip()]
        fields = dict(pairs) if all(len(pair) == 2 for pair in pairs) else {}
    fields = {key.lower(): fields[key] for key in fields} if isinstance(fields, dict) else {}
    # Otherwise the first line of dashes is a rule, and what follows it is story.
    is_metadata = fields and (_FIELDS & fields.keys() or not any(" " in key for key in fields))
    return (fields, source[header.end() :]) if is_metadata else ({}, source)


def _as_text(value: object, key: str = "", *wanted: str) -> str:
    """Join a field's entries, but for those whose `key`, such as a role, is not a `wanted` one."""
    names = []
    for entry in value if isinstance(value, list) else [value]:
        if isinstance(entry, dict) and entry.get(key) in (None, *wanted):
            entry = entry.get("name") or entry.get("text")
        if isinstance(entry, str):
            names.append(entry.strip())
    return "; ".join(names)


def _mend_verse(pieces: Sequence[Token]) -> None:
    """Take the bar off each line of Pandoc's verse."""
    for before, piece in zip([None, *pieces], pieces, strict=False):
        if before is None or before.type == "softbreak":
            piece.content = piece.content.removeprefix("| ")


def _mend_heading(opening: Token, inline: Token, closing: Token, language: str) -> None:
    """Drop a heading's `{#id}`, and make a paragraph of prose that only sits above a rule."""
    if inline.children:
        inline.children[-1].content = _HEADING_ATTRIBUTES.sub("", inline.children[-1].content)
    text = inline.content.strip("*_")
    if opening.markup.startswith("#") or not text or headings.is_numbered(text, language):
        return
    is_unpunctuated = len(text) < _LONGEST_UNDERLINED_HEADING and text[-1].isalnum()
    if not is_unpunctuated and not headings.is_title(text, False, language):
        opening.tag = closing.tag = "p"


@cache
def _parser() -> MarkdownIt:
    # In a story an indented paragraph is prose, and never code.
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable("code")
    parser.use(footnote_plugin, move_to_end=False, always_match_refs=True)
    parser.add_render_rule("footnote_reference_open", lambda *_: '<div role="doc-footnote">')
    parser.add_render_rule("footnote_reference_close", lambda *_: "</div>")
    parser.add_render_rule("footnote_ref", _inline_note)
    parser.add_render_rule("list_item_open", _list_item)
    parser.add_render_rule("html_inline", _raw_html)
    parser.add_render_rule("html_block", _raw_html)
    return parser


def _inline_note(
    _: object, tokens: Sequence[Token], at: int, __: object, notes: MutableMapping[str, Any]
) -> str:
    """Render a note's mark as nothing, and a note that is written in place as a note."""
    note = notes["footnotes"]["list"].get(tokens[at].meta["id"], {})
    return f'<span role="doc-footnote">{html.escape(note.get("content", ""))}</span>'


def _list_item(_: object, tokens: Sequence[Token], at: int, *__: object) -> str:
    """Keep what only looks like a list's marker: the dash before a speech, a star or a year."""
    item = tokens[at]
    inline = tokens[at + 2] if tokens[at + 1].type == "paragraph_open" else None
    is_year = item.info.isdigit() and int(item.info) > _LONGEST_LIST
    is_speech = item.markup == "-" and inline and headings.is_finished(inline.content)
    if inline and inline.children and (is_year or is_speech):
        inline.children.insert(0, Token("text", "", 0, content=f"{item.info}{item.markup} "))
    return "<li>"


def _raw_html(_: object, tokens: Sequence[Token], at: int, *__: object) -> str:
    token = tokens[at]
    if _REAL_TAG.match(token.content):
        return token.content
    return f"<p>{html.escape(token.content)}</p>" if token.block else html.escape(token.content)
