"""What a Project Gutenberg file says about itself."""

import re
from typing import NamedTuple

from aficionados.text.boilerplate import body

LIMIT_MB = 50  # of any book

_NUMBER = re.compile(r"\[E-?(?:book|text) #(\d{1,7})\]|GUTENBERG EBOOK (\d{1,7}) ?\*", re.I)
_COPYRIGHTED = re.compile(r"COPYRIGHTED\s+Project\s+Gutenberg|START OF THE COPYRIGHTED", re.I)


class Header(NamedTuple):
    """The fields of a header. One that is not given is 0 or empty."""

    work_id: int
    title: str
    author: str
    copyrighted: bool
    language: str


def read_header(source: str) -> Header:
    """Read the header that stands before Project Gutenberg's start marker, if there is one."""
    header = source[: body(source)[0]]
    number = _NUMBER.search(header)

    def field(name: str) -> str:
        value = re.search(rf"^[ \t]*{name}:(.*)", header, re.MULTILINE)
        return value[1].strip() if value else ""

    return Header(
        int(number[1] or number[2]) if number else 0,
        field("Title"),
        field("Author"),
        _COPYRIGHTED.search(header) is not None,
        field("Language"),
    )
