"""Reading Markdown, by way of the HTML that it stands for."""

import re

import yaml
from markdown_it import MarkdownIt

from aficionados.text.formats.blocks import Document
from aficionados.text.formats.web import html_document

# CommonMark lacks these, which Pandoc, GitHub and most editors add.
_FRONT_MATTER = re.compile(r"---[ \t]*\n(.*?)\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
_NOTE_MARK = r"\[\^[^\[\]\s]{1,100}+\]"
# A note goes on over the lines straight below it, and over indented paragraphs.
_NOTE = re.compile(
    rf"^ {{0,3}}{_NOTE_MARK}:(.*+(?:\n(?! {{0,3}}\[\^|#).++|\n++(?: {{4}}|\t).*+)*+)", re.MULTILINE
)
_INLINE_NOTE = re.compile(r"\^\[((?:[^\[\]]|\[[^\[\]]{0,500}+\]){1,5000}+)\]")
_HEADING_ATTRIBUTES = re.compile(r"^(#[^{\n]*+)\{[#.-][^{}\n]*+\}[ \t]*$", re.MULTILINE)


def markdown_document(source: str, name: object) -> Document:
    header = _FRONT_MATTER.match(source)
    fields = _fields(header[1]) if header else {}
    if header and fields:  # otherwise a first line of dashes is a rule, and what follows is story
        source = source[header.end() :]
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    blocks = html_document(parser.render(_as_commonmark(source)), name).blocks
    return Document(blocks, _names(fields.get("title")), _names(fields.get("author")))


def _as_commonmark(source: str) -> str:
    source = _NOTE.sub(r'\n<div class="footnote">\n\n\1\n\n</div>\n', source)
    source = _INLINE_NOTE.sub(r'<span class="footnote">\1</span>', source)
    return _HEADING_ATTRIBUTES.sub(r"\1", re.sub(_NOTE_MARK, "", source))


def _fields(header: str) -> dict[str, object]:
    try:
        fields = yaml.load(header, yaml.BaseLoader)  # which keeps "1984" as text
    except (yaml.YAMLError, RecursionError):
        # A title with a colon in it is no YAML unless it is quoted, and people seldom quote it.
        pairs = [line.split(": ", 1) for line in header.splitlines() if line.strip()]
        fields = dict(pairs) if all(len(pair) == 2 for pair in pairs) else {}
    return {key.lower(): value for key, value in fields.items()} if isinstance(fields, dict) else {}


def _names(value: object) -> str:
    values = value if isinstance(value, list) else [value]
    return "; ".join(each for each in values if isinstance(each, str))
