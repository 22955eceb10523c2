"""Choosing the reader for a file, or for the files that are one book's chapters."""

import re
from collections.abc import Sequence
from pathlib import Path

from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.files import read_text
from aficionados.text import headings
from aficionados.text.formats.blocks import Block, Document, assemble, tidied
from aficionados.text.formats.edition import Edition, Reason
from aficionados.text.formats.epub import epub_document
from aficionados.text.formats.limits import check_size
from aficionados.text.formats.markdown import markdown_document
from aficionados.text.formats.markup import tag_name
from aficionados.text.formats.plain import plain_edition, read_plain
from aficionados.text.formats.sections import without_matter
from aficionados.text.formats.tei import tei_document
from aficionados.text.formats.web import html_document
from aficionados.text.formats.xml_files import read_xml
from aficionados.text.header import LIMIT_MB

_XML = (".xml", ".tei")
_MARKDOWN = (".md", ".markdown")
_MARKED_UP = (*_XML, *_MARKDOWN, ".html", ".htm", ".xhtml", ".epub")
SUFFIXES = (".txt", *_MARKED_UP)
_ADVICE = {
    ".pdf": "Copy its text into a .txt file",
    **dict.fromkeys((".doc", ".docx", ".odt", ".pages"), "Save it as HTML or plain text, in UTF-8"),
    **dict.fromkeys((".mobi", ".azw", ".azw3"), "Convert it to EPUB"),
    **dict.fromkeys((".zip", ".gz"), "Unpack it"),
}
_BYLINE = re.compile(r"(?i:by) ([A-Z].{1,60}?)\.?")
_TITLE_PAGE_BLOCKS = 6


def read_edition(files: Sequence[Path]) -> Edition:
    """One book, from one file or from its chapters in order. A file's suffix gives its format."""
    for file in files:
        if advice := _ADVICE.get(file.suffix.lower()):
            raise AficionadosError(f"{file} is not plain text, or a format that is read. {advice}.")
    if len(files) > 1:
        check_size(sum(file.stat().st_size for file in files), f"The book in {files[0].parent}")
    plain = [file for file in files if file.suffix.lower() not in _MARKED_UP]
    if len(plain) == len(files):
        return plain_edition("\n\n".join(map(read_plain, files)))
    if plain:
        raise AficionadosError(
            f"{plain[0]} is plain text and other chapters are not. Keep one format in the folder."
        )
    documents, size = [], 0
    for file in files:
        documents.append(_document(file))
        size += sum(len(block.text) for block in documents[-1].blocks)
        check_size(size, f"The book in {file.parent}, once unpacked,")
    blocks = tidied([block for document in documents for block in document.blocks])
    # Where each chapter states a title of its own, none of them is the book's.
    titles = {document.title for document in documents} - {""}
    title = titles.pop() if len(titles) == 1 else ""
    author = next((document.author for document in documents if document.author), "")
    if all(document.marks_matter for document in documents):
        return assemble(blocks, title, author)
    title, author = title or _top_heading(blocks), author or _byline(blocks)
    return assemble(without_matter(blocks), title, author)


def _document(path: Path) -> Document:
    suffix = path.suffix.lower()
    if suffix == ".epub":
        return epub_document(path)
    if suffix in _XML:
        root = read_xml(path)
        if tag_name(root) != "html":
            return tei_document(root, path)
    source = read_text(path, LIMIT_MB)
    if not source.strip():
        raise AficionadosError(f"{path} is empty.")
    if "\0" in source:
        raise AficionadosError(f"{path} is not text. Save it as UTF-8.")
    return (markdown_document if suffix in _MARKDOWN else html_document)(source, path)


def _top_heading(blocks: Sequence[Block]) -> str:
    """The first heading is the book's title if it is near the top, and no other is as high."""
    found = [block for block in blocks if block.level and block.reason is Reason.HEADING]
    is_alone = found and all(block.level > found[0].level for block in found[1:])
    if not is_alone or headings.is_numbered(found[0].text):
        return ""
    story_before = sum(not block.reason for block in blocks[: blocks.index(found[0])])
    return found[0].text if story_before < _TITLE_PAGE_BLOCKS else ""


def _byline(blocks: Sequence[Block]) -> str:
    lines = (_BYLINE.fullmatch(block.text) for block in blocks[:_TITLE_PAGE_BLOCKS])
    return next((line[1] for line in lines if line and headings.is_title_case(line[1])), "")
