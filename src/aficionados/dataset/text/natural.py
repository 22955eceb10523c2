"""The natural wording of a span of a source file.

DO NOT CHANGE WHAT THIS MODULE RETURNS. The frozen annotation holds offsets alone: sentences are
rebuilt from them by `sentence_text`, and mentions are offsets into its result. Any change moves
the items of a published data version, so a new version that needs one gets a new function.
"""

import re
from functools import lru_cache

_NOTE = r"(?i:footnote|illustration|sidenote|picture|(?:transcriber|editor|translator)['’]?s? note)"
# What an edition sets among the author's words. The first lookahead is only for speed.
ASIDE = re.compile(
    rf"""(?=[\[{{(*|\d])(?:
      \[\ ?{_NOTE}(?:[^\[\]]|\[[^\[\]]{{0,500}}+\]){{0,5000}}+\]
    | \[(?:\*?\d{{1,4}}|\*{{1,3}}|[ivx]{{1,6}}|(?i:pg|page|p\.)\ ?\w{{1,6}})\]  # [12] [*] [Pg 7]
    | \{{\d{{1,4}}\}}
    | (?<=\n\n)\{{[^{{}}]{{1,500}}+\}}(?=\ *\n\n)          # a side note, as its own paragraph
    | (?<=[^\s\d])\(\d{{1,3}}\)                            # word(12)
    | (?<=[a-z]{{3}}[.,;!?”])\d{{1,2}}(?=\s)               # word.12
    | (?<=[a-z]{{2}}[.,!?][”’])\d{{1,2}}(?=\s)
    | (?<!\*)\*{{1,2}}(?!\*)(?:\ ?\(\d\))?                 # longer runs stand for hidden letters
    | (?<=\ {{4}})\d{{0,3}}[05](?=\ ["'“‘\[]{{0,2}}[A-ZÆ]|\n)  # a verse's number
    | (?<=\n)\|(?=[A-Z])                                   # a drop capital
    )""",
    re.VERBOSE,
)
_ITALICS = re.compile(r"(?<!_)_(?!_)")

# Latin-1 read as Windows-1250. These letters are right in Slavic names, so they are repaired only
# in a file that also uses them as no language does.
_MISREAD = re.compile("[ďčĆćŕę]")
_MISREAD_FILE = re.compile(r"naďv|Ć[gnst]|[\s_]ŕ\s")
_REPAIRS = str.maketrans("ďčĆćŕę", "ïèÆæàê")


@lru_cache(maxsize=1)
def _is_misread(source: str) -> bool:
    return _MISREAD_FILE.search(source) is not None


def sentence_text(source: str, start: int, end: int) -> str:
    """`source[start:end]` on one line, without italics marks, note marks or captions."""
    text = ASIDE.sub("", source[start:end])
    if "_" in text:
        text = _ITALICS.sub("", text)
    if not text.isascii() and _MISREAD.search(text) and _is_misread(source):
        text = text.translate(_REPAIRS)
    return " ".join(text.split())
