"""Undoing a typesetter's choices, so that one wording has one spelling."""

import re
from collections.abc import Iterator
from unicodedata import normalize

from aficionados.text.edits import Edit
from aficionados.text.vocabulary import vocabulary

_ODD_CHARACTERS = re.compile(
    r"(?P<invisible>[\u200b\u2060\ufeff]++)|(?P<ligature>[\ufb00-\ufb06ſ])"
    r"|(?P<space>[\xa0\u2000-\u200a\u202f])|(?P<hyphen>[\u2010\u2011])|[\u0300-\u036f]++"
)
# Few paragraphs match these two, which are many times as fast as the full searches.
_ANY_ODD = re.compile(r"[\u200b\u2060\ufeff\ufb00-\ufb06ſ\xa0\u2000-\u2011\u202f\u0300-\u036f]")
_ANY_LOOSE_QUOTE = re.compile(
    r"""["'“”‘’«»](?:(?<=[“‘«])\s|(?<=\s.)(?!\w)|(?<![\w.,;:!?].)\s)""", re.DOTALL
)
_QUOTE_OR_PARAGRAPH_END = re.compile(r"""["'“”‘’«»]|\n[ \t]*+\n""")
_SPACES = " \t\xa0\u2009\u202f"
_WIDEST_GAP = 3  # spaces between a quotation mark and its words


def plain_characters(text: str) -> Iterator[Edit]:
    """Yield the edits that compose accents, spell out ligatures and drop invisible characters."""
    if not _ANY_ODD.search(text):
        return
    done = 0
    for odd in _ODD_CHARACTERS.finditer(text):
        start, end = odd.span()
        if odd["ligature"]:
            yield Edit(start, end, normalize("NFKC", odd[0]))
        elif odd.lastgroup:
            yield Edit(start, end, {"invisible": "", "space": " ", "hyphen": "-"}[odd.lastgroup])
        elif start > done:
            yield Edit(start - 1, end, normalize("NFC", text[start - 1 : end]))
        done = end


def spaces_inside_quotes(text: str, language: str = "en") -> Iterator[Edit]:
    """Yield the edits that delete the inner spaces of `" Is it late? "`.

    A straight mark is taken to open a quotation unless one is open already.
    """
    if not vocabulary(language).closes_up_quotes or not _ANY_LOOSE_QUOTE.search(text):
        return
    unclosed: set[str] = set()
    done = 0
    for found in _QUOTE_OR_PARAGRAPH_END.finditer(text):
        mark, (start, end) = found[0], found.span()
        if mark[0] == "\n":
            unclosed.clear()
            continue
        before, after = text[max(start - _WIDEST_GAP - 1, 0) : start], text[end : end + _WIDEST_GAP]
        if mark in "'’" and after[:1].isalnum() and before[-1:].isalnum():
            continue  # an apostrophe
        earlier, later = before.rstrip(_SPACES), after.lstrip(_SPACES)
        if _opens(mark, before, after, mark in unclosed):
            unclosed.add(mark)
            gap = Edit(end, end + len(after) - len(later))
            is_inside = bool(later[:1].strip())
        else:
            unclosed.discard(mark)
            gap = Edit(start - len(before) + len(earlier), start)
            is_inside = bool(earlier[-1:].strip()) and not after[:1].isalnum()  # as in ’tis
        if is_inside and done <= gap.start < gap.end:
            yield gap
            done = gap.end


def _opens(mark: str, before: str, after: str, is_unclosed: bool) -> bool:
    if mark not in "\"'":
        return mark in "“‘«"
    earlier = before.rstrip(_SPACES)
    if after[:1].isalnum() or earlier[-1:] in ("", "\n"):
        return True
    if earlier == before and before[-1] not in "—-([\"'":
        return False
    return not is_unclosed
