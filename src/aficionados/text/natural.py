"""The wording of a sentence, from its span in a source text.

DO NOT CHANGE WHAT THIS MODULE RETURNS. The frozen annotation holds offsets alone: sentences are
rebuilt from them by `sentence_text`, and mentions are offsets into its result. Any change moves
the items of a published data version, so a new version that needs one gets a new function.
"""

import hashlib
import re
from functools import lru_cache

_NOTE = (
    r"(?i:footnote|illustration|sidenote|picture:|(?:transcriber|editor|translator)\S{0,2}\snote)"
)
_ASIDES = rf"""
      \[\ ?{_NOTE}(?:[^\[\]]|\[[^\[\]]{{0,500}}+\]){{0,5000}}+\]
    | \[(?:\*?\d{{1,4}}|\*{{1,3}}|[ivx]{{1,6}}|(?i:pg|page|p\.)\ ?\w{{1,6}})\]  # [12] [*] [Pg 7]
    | \{{\d{{1,4}}\}}
    | (?<=\n\n)\{{[^{{}}]{{1,500}}+\}}(?=\ *\n\n)          # a side note, as its own paragraph
    | (?<=[^\s\d])\(\d{{1,3}}\)                            # word(12)
    | (?<!\*)(?!(?<=\w)\*+\w)\*{{1,2}}(?!\*)(?:\ ?\(\d\))?  # other stars stand for hidden letters
    | (?:(?<=\ {{4}})|(?<=\]\ \ )|(?<=\]\ {{3}}))          # the number of a verse
      \d{{0,3}}[05](?=\ ++["'“‘(\[]{{0,2}}[A-ZÆ\d]|\n)
    | (?<=\n)\|(?=[A-Z])                                   # a drop capital
    | (?<=\n)\d{{4,5}}m(?=\n)                              # the name of an image file
"""
# The lookahead is only for speed.
_ASIDE = re.compile(rf"(?=[\[{{(*|\d])(?:{_ASIDES})", re.VERBOSE)
# Files made from HTML give a note's number bare, as in "word12". Their notes show it.
_ASIDE_OR_NUMBER = re.compile(
    rf"(?=[\[{{(*|\d])(?:{_ASIDES}|(?<=\D[^\s\d(‘“$£—-])\d{{1,2}}\b)", re.VERBOSE
)
_LINKED_NOTE = re.compile(r"\(return\)\s+\[")

_WORD_EDGE = re.compile(r"(?<![^\W_])_|_(?![^\W_])")
_ITALICS = re.compile(r"(?<!_)_(?!_)")

# Three source texts of the frozen datasets hold Latin-1 that was once read as Windows-1250. These
# letters are right in other books, so only the texts with these SHA-256 hashes are repaired.
_MISREAD_TEXTS = (
    "a6cf0a6163a649e24a4f72bf80d1b0fcece78bf7b504028c318172fbf4f51b50",  # The Iliad
    "b6c1bace1e1031239ad1c67fa81eeb9830614cddd284478389ec3211badf7c94",  # The Brothers Karamazov
    "88418712d58d7b21d2a632ef1b9ea1c3e1837135a9f8d088e73a948e7ddbc1ee",  # ELTeC's ENG18630
)
_MISREAD = re.compile("[ďčĆćŕę]")
_REPAIRS = str.maketrans("ďčĆćŕę", "ïèÆæàê")


@lru_cache(maxsize=1)
def asides(source: str) -> re.Pattern[str]:
    """Give the pattern of what an edition sets among the author's words: marks, notes, captions."""
    return _ASIDE_OR_NUMBER if _LINKED_NOTE.search(source) else _ASIDE


@lru_cache(maxsize=1)
def _is_misread(source: str) -> bool:
    return hashlib.sha256(source.encode()).hexdigest() in _MISREAD_TEXTS


def sentence_text(source: str, start: int, end: int) -> str:
    """Give `source[start:end]` on one line, without italics marks, note marks or captions."""
    text = asides(source).sub("", source[start:end])
    if "_" in text:
        text = " ".join(_ITALICS.sub("", w) if _WORD_EDGE.search(w) else w for w in text.split())
    if not text.isascii() and _MISREAD.search(text) and _is_misread(source):
        text = text.translate(_REPAIRS)
    return " ".join(text.split())
