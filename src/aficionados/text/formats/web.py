"""Reading HTML and XHTML, alone or as the chapters of an EPUB."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from aficionados.text.blocks import Block
from aficionados.text.formats.edition import Document
from aficionados.text.formats.html_names import names_of
from aficionados.text.formats.html_roles import HtmlRoles
from aficionados.text.formats.html_tree import parse_html
from aficionados.text.formats.markup import LINE_END, Element, put_in_quotes, read_blocks, words_of
from aficionados.text.headings import is_numbered
from aficionados.text.vocabulary import language_code

_BLANK_LINE = re.compile(r"\n[ \t]*\n")
_TWO_BREAKS = re.compile(rf"{LINE_END * 2}[ \t\n\xa0]*+{LINE_END * 2}")
_INITIAL = re.compile(r"[\"'“‘«»„]?[A-ZÀ-Þ]")  # the text of a picture of a chapter's first letter
_PICTURED = "\ufdd0"  # stands before such a letter until it is joined to its word
_PICTURED_LETTER = re.compile(rf"{_PICTURED}(\W?)(\w)(\s*)([^\W\d_]*)")
_AUTHOR = "//a[@rel='author'] | //header[h1]/p[@class='author']"
_WORD = re.compile(r"[^\W\d_]+")


def html_document(source: str, name: object, language: str = "") -> Document:
    """Read a page's blocks and metadata.

    Args:
        source: The page's HTML.
        name: What to call the page in an error.
        language: The book's language, if it is known. Otherwise the page's own is taken.
    """
    root = parse_html(source, name)
    meta = {
        tag.get("name", "").lower().replace("dcterms.", "dc."): tag.get("content", "").strip()
        for tag in root.iter("meta")
    }
    stated = language_code(meta.get("dc.language") or root.get("lang") or root.get("xml:lang", ""))
    language = language or stated or "en"
    _write_out(root, language)
    blocks = [
        block._replace(text=text)
        for block in read_blocks(root, HtmlRoles(root, language))
        for text in ([block.text] if block.reason else _TWO_BREAKS.split(block.text))
    ]
    if any(_PICTURED in block.text for block in blocks):
        blocks = list(_with_pictured_letters(blocks))
    title = meta.get("dc.title") or _title(root, language)
    author = meta.get("author") or meta.get("dc.creator") or _first_words(root, _AUTHOR)
    return Document(blocks, title, author, stated)


def _title(root: Element, language: str) -> str:
    """Give a page's title, without what a site adds after it: "The Ferry - Stories"."""
    title, heading = (words_of(next(root.iter(tag), None)) for tag in ("title", "h1"))
    is_extended = title.startswith((f"{heading} - ", f"{heading} | "))
    if is_extended and "gutenberg" not in title.lower() and not is_numbered(heading, language):
        return heading
    return title or _first_words(root, "//p[@class='MsoTitle']")


def _first_words(root: Element, xpath: str) -> str:
    return words_of(next(iter(root.xpath(xpath)), None))


def _write_out(root: Element, language: str) -> None:
    """Put into the tree's text what a browser would show for `<pre>`, `<q>` and initials."""
    for preformatted in root.iter("pre"):
        for element in preformatted.iter():
            element.text = _with_line_ends(element.text)
            if element is not preformatted:
                element.tail = _with_line_ends(element.tail)
    for quotation in root.iter("q"):
        put_in_quotes(quotation, language)
    for image in root.iter("img"):
        if _INITIAL.fullmatch(letter := image.get("alt", "").strip()):
            image.text = _PICTURED + letter
    for box in root.iter("div"):
        if "dropcap" in names_of(box, "class") and _INITIAL.fullmatch(box.text or ""):
            box.text = _PICTURED + box.text


def _with_line_ends(text: str | None) -> str:
    return _BLANK_LINE.sub(LINE_END * 4, text or "").replace("\n", LINE_END)


def _with_pictured_letters(blocks: Sequence[Block]) -> Iterator[Block]:
    """Join each pictured initial to its word, unless the text has the letter too."""
    elsewhere = _PICTURED_LETTER.sub("", "\n".join(block.text for block in blocks))
    spellings = Counter(_WORD.findall(elsewhere.lower()))

    def joined(found: re.Match[str]) -> str:
        quote, letter, gap, rest = found.groups()
        as_one, apart = spellings[(letter + rest).lower()], spellings[rest.lower()]
        if rest[:1] == letter and as_one <= apart:
            return rest
        is_own_word = letter in "AIO" and (apart > as_one or bool(gap and not as_one))
        return quote + letter + (" " if is_own_word else "") + rest

    waiting = ""  # a picture may stand in a block of its own, before its paragraph
    for block in blocks:
        text = block.text
        if (
            text.lstrip().startswith(_PICTURED)
            and _INITIAL.fullmatch(text.strip()[1:])
            and not block.level
        ):
            waiting = text.strip()
            continue
        if waiting and not block.reason:
            text, waiting = waiting + text.lstrip(), ""
        yield block._replace(text=_PICTURED_LETTER.sub(joined, text))
