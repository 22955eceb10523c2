"""What a Project Gutenberg file says about itself."""

import re
from typing import NamedTuple

from aficionados.text.boilerplate import body

LIMIT_MB = 50  # of any book

_NUMBER = re.compile(r"\[E-?(?:book|text) #(\d{1,7})\]|GUTENBERG EBOOK (\d{1,7}) ?\*", re.I)
_COPYRIGHTED = re.compile(r"COPYRIGHTED\s+Project\s+Gutenberg|START OF THE COPYRIGHTED", re.I)


class Header(NamedTuple):
    work_id: int  # 0 if none is given
    title: str
    author: str
    copyrighted: bool


def read_header(source: str) -> Header:
    header = source[: body(source)[0]]
    number = _NUMBER.search(header)

    def field(name: str) -> str:
        value = re.search(rf"^{name}:(.*)", header, re.MULTILINE)
        return value[1].strip() if value else ""

    return Header(
        int(number[1] or number[2]) if number else 0,
        field("Title"),
        field("Author"),
        _COPYRIGHTED.search(header) is not None,
    )
