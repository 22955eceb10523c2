"""Reading one book from its file, or from the files that are its chapters."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

from aficionados.core.context import DEFAULT_LANGUAGE
from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.files import read_text
from aficionados.text.blocks import Block, Reason
from aficionados.text.boilerplate import bodies
from aficionados.text.formats.edition import Document, Edition, assemble
from aficionados.text.formats.epub import epub_document
from aficionados.text.formats.limits import check_size
from aficionados.text.formats.markdown import markdown_document
from aficionados.text.formats.markup import LINE_END, tag_name
from aficionados.text.formats.metadata import with_metadata
from aficionados.text.formats.plain import plain_document, read_plain
from aficionados.text.formats.tei import tei_document
from aficionados.text.formats.tidying import tidied
from aficionados.text.formats.web import html_document
from aficionados.text.formats.xml_files import read_xml
from aficionados.text.header import LIMIT_MB, read_header
from aficionados.text.matter import without_matter
from aficionados.text.vocabulary import language_code
from aficionados.text.wording import by_wording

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


def read_document(files: Sequence[Path], language: str | None = None) -> Document:
    """Read all of a book's text as blocks, each kept as story or left out with a reason.

    Args:
        files: One file, or the book's chapters in order. A file's suffix gives its format.
        language: The book's language. By default it is the one that the book states, or English.

    Returns:
        The book. Its `language` is the one in which it was read.

    Raises:
        AficionadosError: A file is damaged, too large, or in a format that is not read.
    """
    for file in files:
        if advice := _ADVICE.get(file.suffix.lower()):
            raise AficionadosError(f"{file} is not plain text, or a format that is read. {advice}.")
    if len(files) > 1:
        check_size(sum(file.stat().st_size for file in files), f"The book in {files[0].parent}")
    plain = [file for file in files if file.suffix.lower() not in _MARKED_UP]
    if plain and len(plain) < len(files):
        raise AficionadosError(
            f"{plain[0]} is plain text and other chapters are not. Keep one format in the folder."
        )
    if plain:
        text = "\n\n".join(map(read_plain, files))
        language = language or language_code(read_header(text).language) or DEFAULT_LANGUAGE
        document = plain_document(text, language)
    else:
        document = _joined(files, language or "")
        text = "\n".join(block.text for block in document.blocks[:200]).replace(LINE_END, "\n")
        language = language or language_code(read_header(text).language) or document.language
        language = language or DEFAULT_LANGUAGE
        blocks = _without_gutenberg(tidied(document.blocks, language))
        text = "".join(f"{block.text}\n" for block in blocks)
        has_headings = document.has_headings or any(
            b.level and b.reason is Reason.HEADING for b in document.blocks
        )
        blocks = without_matter(by_wording(blocks, language, has_headings), language)
        document = replace(document, blocks=blocks)
    return with_metadata(replace(document, language=language), text, language)


def read_edition(files: Sequence[Path], language: str | None = None) -> Edition:
    """Read a book's story as one plain text. The arguments are those of `read_document`."""
    return assemble(read_document(files, language))


def _joined(files: Sequence[Path], language: str) -> Document:
    """Read marked-up files, and join them as the chapters of one book."""
    documents, size = [], 0
    for file in files:
        documents.append(_marked_up(file, language))
        size += sum(len(block.text) for block in documents[-1].blocks)
        check_size(size, f"The book in {file.parent}, once unpacked,")
    # Where each chapter states a title of its own, none of them is the book's.
    titles = {document.title for document in documents} - {""}
    return Document(
        [block for document in documents for block in document.blocks],
        titles.pop() if len(titles) == 1 else "",
        next((document.author for document in documents if document.author), ""),
        next((document.language for document in documents if document.language), ""),
        has_headings=all(document.has_headings for document in documents),
    )


def _marked_up(path: Path, language: str) -> Document:
    suffix = path.suffix.lower()
    if suffix == ".epub":
        return epub_document(path, language)
    if suffix in _XML:
        root = read_xml(path)
        if tag_name(root) != "html":
            return tei_document(root, path, language)
    source = read_text(path, LIMIT_MB)
    if not source.strip():
        raise AficionadosError(f"{path} is empty.")
    if "\0" in source:
        raise AficionadosError(f"{path} is not text. Save it as UTF-8.")
    return (markdown_document if suffix in _MARKDOWN else html_document)(source, path, language)


def _without_gutenberg(blocks: Sequence[Block]) -> list[Block]:
    """Leave out the blocks that lie outside Project Gutenberg's markers."""
    edges = [edge for span in bodies("".join(f"{b.text}\n" for b in blocks)) for edge in span]
    starts = accumulate((len(block.text) + 1 for block in blocks), initial=0)
    found = []
    for block, start in zip(blocks, starts, strict=False):
        passed = bisect_right(edges, start)  # an odd number of edges, inside a body
        found.append(
            block if passed % 2 else Block(block.text, Reason.BACK if passed else Reason.FRONT)
        )
    return found
