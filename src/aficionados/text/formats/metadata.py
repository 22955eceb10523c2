"""A book's title, author and language, from its first lines, where its format states none."""

import re
from collections.abc import Sequence
from dataclasses import replace

from aficionados.text import headings
from aficionados.text.blocks import ASIDES, Block, Reason
from aficionados.text.formats.edition import Document
from aficionados.text.header import read_header
from aficionados.text.vocabulary import pattern

_GUTENBERG_TITLE = re.compile(
    r"(?:the )?project gutenberg(?:['’]s| e-?(?:book|text)(?: of|,)) (?P<title>.+?)"
    r"(?:,? by (?!.* by )(?P<author>.+?))?\.?|(?P<short>.+) \| project gutenberg",
    re.IGNORECASE,
)
_NEXT_LABEL = r"(?=\s+(?:<title_label>|<author_label>|Language|Year|Date|Translator)\s?:|$)"
_BYLINE = r"(?m)^<byline> ([A-ZÀ-Þ].{1,60}?)\.?$"
_PLACEHOLDERS = ("", "unknown", "untitled", "document", "untitled document")
_TITLE_PAGE_BLOCKS = 8


def with_metadata(document: Document, whole_text: str, language: str) -> Document:
    """Fill in what a document's own metadata lacks.

    Args:
        document: The book, with its front matter already left out.
        whole_text: All its text, which may begin with Project Gutenberg's header.
        language: The book's language.
    """
    header = read_header(whole_text)
    title, author = (
        "" if value.lower() in _PLACEHOLDERS else value
        for value in (document.title, document.author)
    )
    if wrapped := _GUTENBERG_TITLE.fullmatch(title):
        title = header.title or wrapped["title"] or wrapped["short"]
        author = author or header.author or wrapped["author"] or ""
    top = [block for block in document.blocks[:200] if block.reason not in ASIDES]
    top = [block for block in top if "gutenberg" not in block.text.lower()][:_TITLE_PAGE_BLOCKS]
    lines = "\n".join(block.text for block in top if block.reason)
    title = title or header.title or _labelled("title_label", lines, language)
    author = author or header.author or _labelled("author_label", lines, language)
    title = title or ("" if document.revision else _top_heading(document.blocks, language))
    return replace(
        document,
        title=title or _above_byline(lines, language),
        author=author or _byline(lines, language),
        work_id=header.work_id,
        is_copyrighted=header.copyrighted,
    )


def _labelled(label: str, lines: str, language: str) -> str:
    """Find the value in a line such as "Title: The Ferry"."""
    template = rf"(?m)(?:^|(?<=\s))<{label}>\s?:\s*(.{{1,200}}?){_NEXT_LABEL}"
    found = (pattern(template, each).search(lines) for each in (language, "en"))
    return next((match[1] for match in found if match), "")


def _top_heading(blocks: Sequence[Block], language: str) -> str:
    """Take the first heading for the title if it is near the top, and no other is as high."""
    places = [at for at, block in enumerate(blocks) if block.level and block.text]
    if not places:
        return ""
    first = blocks[places[0]]
    later = (blocks[at] for at in places[1:] if blocks[at].reason is Reason.HEADING)
    is_alone = all(block.level > first.level for block in later)
    is_part = _names_a_part(first.text, language)
    is_near_top = sum(not block.reason for block in blocks[: places[0]]) < _TITLE_PAGE_BLOCKS
    return " ".join(first.text.split()) if is_alone and is_near_top and not is_part else ""


def _above_byline(lines: str, language: str) -> str:
    """Take a book's first line for its title, if the next names the author."""
    first, second, *_ = [*lines.split("\n", 2), ""]
    return first if _byline(second, language) and not _names_a_part(first, language) else ""


def _names_a_part(heading: str, language: str) -> bool:
    return headings.is_numbered(heading, language) or bool(headings.matter_kind(heading, language))


def _byline(lines: str, language: str) -> str:
    names = pattern(_BYLINE, language).findall(lines)
    return next((name for name in names if headings.is_title_case(name, language)), "")
