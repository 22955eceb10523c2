"""Reading plain text, whether it was typed, taken from Project Gutenberg or copied from a PDF."""

import re
from collections.abc import Iterator
from pathlib import Path

from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.files import read_text
from aficionados.text.edits import Edit, Revision
from aficionados.text.formats.edition import Edition, Omission, Reason
from aficionados.text.header import LIMIT_MB, read_header
from aficionados.text.hyphens import Spellings, broken_words
from aficionados.text.pagination import page_furniture
from aficionados.text.typography import plain_characters, spaces_inside_quotes

_NOT_TEXT = re.compile(r"\x00|\A\s*(?:%PDF-|\{\\rtf)")
_MARKUP = re.compile(r"\s*<(?:!doctype|html|\?xml|tei)\b", re.IGNORECASE)
_REST_OF_WORD = re.compile(r"[^\s\xad]{1,60}+( )(?=\S)")


def read_plain(path: Path) -> str:
    text = read_text(path, LIMIT_MB)
    if _NOT_TEXT.search(text):
        raise AficionadosError(f"{path} is not plain text. Save it as plain text, in UTF-8.")
    if _MARKUP.match(text):
        raise AficionadosError(
            f"{path} is not plain text, but markup. A book in it must be named .html or .xml."
        )
    if not text.strip():
        raise AficionadosError(f"{path} is empty.")
    return text


def plain_edition(source: str) -> Edition:
    revision = Revision(source)
    furniture = page_furniture(source)
    revision.apply(furniture)
    revision.apply(plain_characters(revision.text))
    revision.apply(_joined_words(revision.text))
    revision.apply(spaces_inside_quotes(revision.text))
    left_out = tuple(
        Omission(Reason.PAGE, " ".join(removed), revision.revised_offset(start))
        for start, end, _ in furniture
        if (removed := source[start:end].split())
    )
    header = read_header(source)
    return Edition(revision.text, header.title, header.author, (), left_out, False, revision)


def _joined_words(text: str) -> Iterator[Edit]:
    """The line ends after a joined word instead, since lines' lengths show the paragraphs."""
    line_end = None
    for edit in broken_words(text, Spellings(text, "en")):
        if line_end and line_end.end <= edit.start:
            yield line_end
        yield edit
        ended_line = "\n" in text[edit.start : edit.end] and "\n" not in edit.replacement
        rest = _REST_OF_WORD.match(text, edit.end) if ended_line else None
        line_end = Edit(*rest.span(1), "\n") if rest else None
    if line_end:
        yield line_end
