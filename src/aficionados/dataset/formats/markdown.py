"""Reading Markdown, by way of the HTML that it stands for."""

import yaml
from markdown_it import MarkdownIt
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from aficionados.dataset.formats.blocks import Document
from aficionados.dataset.formats.web import html_document


def markdown_document(source: str, name: object) -> Document:
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"]).use(footnote_plugin)
    fields = _front_matter(source)
    if fields:  # otherwise a first line of dashes is a rule, and what follows it is story
        parser.use(front_matter_plugin)
    blocks = html_document(parser.render(source), name).blocks
    return Document(blocks, _names(fields.get("title")), _names(fields.get("author")))


def _front_matter(source: str) -> dict[str, object]:
    if not source.startswith("---"):
        return {}
    header = source.partition("\n")[2].partition("\n---")[0]
    try:
        fields = yaml.load(header, yaml.BaseLoader)  # which keeps "1984" as text
    except yaml.YAMLError:
        # A title with a colon in it is no YAML unless it is quoted, and people seldom quote it.
        pairs = [line.split(": ", 1) for line in header.splitlines() if line.strip()]
        fields = dict(pairs) if all(len(pair) == 2 for pair in pairs) else {}
    return {key.lower(): value for key, value in fields.items()} if isinstance(fields, dict) else {}


def _names(value: object) -> str:
    values = value if isinstance(value, list) else [value]
    return "; ".join(each for each in values if isinstance(each, str))
