"""Escapes users' text, so that a spreadsheet or a Markdown viewer shows it as text."""

import re

# A separator counts too, since a spreadsheet set to another one starts a cell there.
_CELL_START = re.compile(r'(^|[,;\t\r\n])(?=[ "]*+[=+@\-＝＋＠－])')
_MARKUP = re.compile(r"([\\`*_\[\]<>|&$#~@]|:(?=//)|(?<=www)\.)")


def as_cell(text: str) -> str:
    """Escape text for a CSV cell, by putting an apostrophe wherever a formula could start."""
    escaped = _CELL_START.sub(r"\1'", text)
    return f"'{escaped}" if text.startswith(("\t", "\r", "\n")) else escaped


def as_markdown(text: object) -> str:
    """Escape text for Markdown, and put it on one line."""
    return _MARKUP.sub(r"\\\1", " ".join(str(text).split()))
