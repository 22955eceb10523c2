"""Keeping users' text as text, in a spreadsheet and in Markdown."""

import re

# A separator counts too, since a spreadsheet set to another one starts a cell there.
_CELL_START = re.compile(r'(^|[,;\t\r\n])(?=[ "]*+[=+@\-＝＋＠－])')
_MARKUP = re.compile(r"([\\`*_\[\]<>|&$#~@]|:(?=//)|(?<=www)\.)")


def as_cell(text: str) -> str:
    """Put an apostrophe wherever a formula could start."""
    return "'" * text.startswith(("\t", "\r", "\n")) + _CELL_START.sub(r"\1'", text)


def as_markdown(text: object) -> str:
    """One line that Markdown shows as it is."""
    return _MARKUP.sub(r"\\\1", " ".join(str(text).split()))
