"""Project Gutenberg's header, footer, licence blocks and credits."""

import re

_FLAGS = re.IGNORECASE | re.MULTILINE
_START = re.compile(
    r"^[ \t]*+\*{3} ?START\s+OF\s+TH(?:E|IS)\s+(?:PROJECT\s+GUTENBERG|COPYRIGHTED)"
    r"(?:[^*\n]*+\n[^*\n]*+\*{3})?.*",  # the title may wrap
    _FLAGS,
)
_OLD_START = re.compile(
    r"^[ *]*+(?:END[ *]+THE\s+SMALL\s+PRINT|These\s+\w+\s+(?:Were\s+)?Prepared\s+By\s+\w+\s+of"
    r"\s+Volunteers).*",
    _FLAGS,
)
_END = re.compile(
    r"^[ *\t]*+(?:END\s+OF\s+(?:TH(?:E|IS)\s+)?(?:COPYRIGHTED\s+)?PROJECT\s+GUTENBERG"
    r"|(?<=\*)\ ?END\s+OF\s+THE\s+COPYRIGHTED|(?<=\*\ )END\s+OF\s+THE\s+COPYRIGHTED"
    r"|Ende\s+dieses\s+Proje[ck]t\s+Gutenberg|Fin\s+de\s+Project\s+Gutenberg"
    r"|(?<=\*)The\s+Project\s+Gutenberg\s+E-?text|START:\s+FULL\s+LICENSE"
    r"|THE\s+FULL\s+PROJECT\s+GUTENBERG\S*\s+LICENSE|START[ *]+THE\s+SMALL\s+PRINT)",
    _FLAGS,
)
# Old small print is a header only near the top: some files have it at the end.
_HEADER_CHARACTERS = 20_000
# In a short file the end is near the top too, but no more than this follows the small print there.
_LONGEST_SIGN_OFF = 200

LICENCE_BLOCK = re.compile(
    r"<<THIS ELECTRONIC VERSION OF[^<>]{0,2000}?SERVICE THAT CHARGES FOR DOWNLOAD.*"
)
_NAMED = re.compile(r"project\s+gutenberg|gutenberg(?:\.org|\.net|-tm|™)|pgdp\.net|pglaf", re.I)
_CREDIT = re.compile(
    r"\W*(?:(?:this\s+)?(?:e-?text|e-?book|file|html\s+version)\s+(?:was\s+)?)?"
    r"(?:(?:produced|prepared|scanned|transcribed|proofed|proofread|digiti[sz]ed)"
    r"(?:\s+and\s+\w+)?\s+(?:by|from)\s.{0,20}?(?-i:[A-Z\d]|anonymous)|credits:|special\s+thanks)",
    re.I,
)


def body(source: str) -> tuple[int, int]:
    """Give the span between the header and the footer. With no markers, that is the whole file."""
    return _body_after(source, _START.search(source))


def bodies(source: str) -> list[tuple[int, int]]:
    """Give the span of each book in a file, which may be several volumes joined together."""
    spans = [body(source)]
    while marker := _START.search(source, spans[-1][1]):
        spans.append(_body_after(source, marker))
    return spans


def _body_after(source: str, marker: re.Match[str] | None) -> tuple[int, int]:
    start = marker.end() if marker else 0
    next_volume = _START.search(source, start, start + _HEADER_CHARACTERS) if marker else None
    header_end = next_volume.start() if next_volume else start + _HEADER_CHARACTERS
    for old in _OLD_START.finditer(source, start, header_end):
        footer = _END.search(source, old.end(), old.end() + _HEADER_CHARACTERS)
        following = source[old.end() : footer.start() if footer else None].strip()
        if len(following) > min(_LONGEST_SIGN_OFF, old.start() - start):
            start = old.end()
    # A file's first line may have the wording of its last.
    marker = _END.search(source, start or source.find("\n") + 1)
    return start, marker.start() if marker else len(source)


def names_gutenberg(text: str) -> bool:
    """Tell whether a text names Project Gutenberg or its proofreaders."""
    lower = text.lower()
    return ("gutenberg" in lower or "pg" in lower) and _NAMED.search(text) is not None


def is_credit(text: str) -> bool:
    """Tell whether a paragraph credits those who made the electronic text."""
    return _CREDIT.match(text) is not None
