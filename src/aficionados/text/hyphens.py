"""Joining words that the end of a line or a page has broken.

The book is its own dictionary: "Mar-wick" loses its hyphen if "Marwick" stands elsewhere, and
"to-morrow" keeps it if that is how the author spells it.
"""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from aficionados.text.edits import Edit
from aficionados.text.vocabulary import vocabulary

PAGE_TURN = "\f"  # where markup turns the page with no space on either side
_SOFT_HYPHEN = "\xad"

_BREAK = re.compile(
    r"(?=[-¬\xad\f])(?:(?<=[^\W\d_])(?P<mark>[-¬]?\xad++|[-¬](?=\s)|(?=\f))"
    r"(?P<gap>\s{0,200}+)(?=(?P<right>[^\W\d_]{1,40}+)(?P<more>-\w)?)|[\xad\f])"
)
_ANY_BREAK = re.compile(r"[¬\xad\f]|-\s")  # for speed
_LEFT = re.compile(r"(?P<more>\w-)?(?P<left>[^\W\d_]+)\Z")
_WORD = re.compile(r"[^\W\d_]++(?:-[^\W\d_]++)*+")
_LONGEST_WORD = 40


class Spellings:
    """How a book spells its words, which decides how a broken one is joined."""

    def __init__(self, text: str, language: str) -> None:
        self._text = text
        self.words = vocabulary(language).words

    @cached_property
    def counts(self) -> Counter[str]:
        """How often the book uses each word, not counting the pieces of broken ones."""
        counts = Counter(_WORD.findall(self._text.lower()))
        for found in _BREAK.finditer(self._text):
            if found["right"]:
                counts.subtract([_left(found)["left"].lower(), found["right"].lower()])
        return counts


def broken_words(text: str, spellings: Spellings) -> Iterator[Edit]:
    """Yield the edits that join each broken word in a part of the book."""
    for found in _BREAK.finditer(text) if _ANY_BREAK.search(text) else ():
        if found["right"]:
            joint = _joint(found, spellings)
        else:
            divides_words = found[0] == PAGE_TURN and text[found.end() : found.end() + 1].isalnum()
            joint = " " if divides_words else ""
        if joint != found[0]:
            yield Edit(*found.span(), joint)


def _left(found: re.Match[str]) -> re.Match[str]:
    left = _LEFT.search(found.string[max(0, found.start() - _LONGEST_WORD) : found.start()])
    assert left is not None  # `_BREAK` has looked behind for a letter
    return left


def _joint(found: re.Match[str], spellings: Spellings) -> str:
    """Decide what belongs between the two pieces of a word."""
    counts, words = spellings.counts, spellings.words
    before, mark, gap = _left(found), found["mark"], found["gap"]
    left, right = before["left"].lower(), found["right"].lower()
    solid, hyphenated = counts[left + right], counts[f"{left}-{right}"]
    both_are_words = counts[left] > 0 and counts[right] > 0
    if not mark:
        return "" if gap == PAGE_TURN and (solid > 0 or not both_are_words) else gap
    is_new_word = found["right"][0].isupper() and not before["left"].isupper()
    if gap.count("\n") > 1 and is_new_word:
        return mark.strip(_SOFT_HYPHEN) + gap  # a speech that breaks off, and the next paragraph
    if solid > 0 or hyphenated > 0:
        return "" if solid >= hyphenated else "-"
    in_mid_line = gap != "" and not gap.strip(" ")
    if mark[0] != "-":
        return gap if in_mid_line and both_are_words else ""
    if right in words["after_hanging_hyphen"] and not found["more"]:
        return "-" + gap  # two- and three-masted
    if in_mid_line and (is_new_word or counts[left] > 0 or counts[right] > 0):
        return "-" + gap  # it may be a dash
    is_compound = before["more"] or found["more"] or is_new_word or both_are_words
    has_usual_half = left in words["first_halves"] or right in words["second_halves"]
    return "-" if is_compound or has_usual_half else ""
