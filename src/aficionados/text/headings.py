"""Telling headings from the author's sentences, by their wording alone."""

import re

_UNITS = "one|two|three|four|five|six|seven|eight|nine"
_CARDINAL = (
    rf"(?:(?:twen|thir|for|fif|six|seven|eigh|nine)ty(?:[- ](?:{_UNITS}))?|ten|eleven|twelve"
    rf"|(?:thir|four|fif|six|seven|eigh|nine)teen|{_UNITS})"
)
_ORDINAL = (
    r"(?:(?:\w+ty-)?(?:first|second|third|(?:four|fif|six|seven|eigh|nin)th)"
    r"|tenth|eleventh|twelfth|\w+teenth|\w+tieth|last)"
)
_DIVISION = "(?:chapter|book|part|volume|vol\\.|act|scene|stave|canto|letter|section|epilogue)"
_NAMED = re.compile(
    rf"[#_ ]*+(?=[A-Z]|chapter)(?i:{_DIVISION}\s+(?:the\s+)?(?:\d+|[ivxlc]+|{_ORDINAL}|{_CARDINAL})"
    rf"|(?P<worded>(?:the\s+)?(?:{_ORDINAL}\s+{_DIVISION}|prologue|epilogue)))\b"
    r"(?:\s*+(?:\Z|[.:_—–(-])|,?\s++[^a-z\s])"
)
_BARE = re.compile(r"[#_ ]*+(?:\d{1,3}|(?=[IVXL])X{0,3}L?X{0,3}(?:IX|IV|V?I{0,3}))(?:\.?_?\Z|\.\s)")
_CHAPTER_NUMBER = re.compile(
    rf"[\W_]*+(?:(?:chapter|stave|letter)\s+(?:the\s+)?)?"
    rf"(?:\d+|[ivxlc]+|{_ORDINAL}|{_CARDINAL})[\W_]*",
    re.IGNORECASE,
)
_FIRST = re.compile(r"\W*(?:[a-z.]+\s+(?:the\s+)?)?(?:1|i|one|first|prologue)\b", re.IGNORECASE)
_FINISHED = re.compile(r"""[.?!…。？！]["'”’»)\]_\s]*+\Z""")
_WORD = re.compile(r"[^\W\d_]+(?:['’]\w+)?")
_MINOR_WORDS = frozenset(
    "a an the and or but of in on at to for from by with as into upon is de continued".split()
)
# How a novel made of documents heads each one.
_DOCUMENT = re.compile(r"_(?:Letter|Telegram|Memorandum|Note|Report|Extract|Cutting)\b[^_]*_\.?")
_LONGEST_TITLE = 400


def is_finished(text: str) -> bool:
    return _FINISHED.search(text[-12:]) is not None


def lower_share(text: str) -> float:
    """The share of words that have no capital first: high in prose, low in lists and titles."""
    words = _WORD.findall(text[:1000])
    return sum(not word[0].isupper() for word in words) / max(len(words), 1)


def is_title_case(text: str) -> bool:
    words = _WORD.findall(text)
    return bool(words) and all(word[0].isupper() or word in _MINOR_WORDS for word in words)


def is_named_division(text: str) -> bool:
    """Such as "Chapter 3. The Storm", "FIRST ACT" or "Epilogue"."""
    named = _NAMED.match(text)
    if not named or (named["worded"] and not is_title_case(named[0]) and named.end() < len(text)):
        return False
    if len(text) < _LONGEST_TITLE or lower_share(text) < 0.5:
        return True
    return sum(_NAMED.match(line) is not None for line in text.splitlines()) > 1


def is_bare_division(line: str) -> bool:
    return len(line) < 30 and len(line.split()) <= 2 and is_named_division(line)


def is_numbered(text: str) -> bool:
    """A named division, a bare number, or a number and a title."""
    if is_named_division(text):
        return True
    number = _BARE.match(text)
    if not number or len(text) > _LONGEST_TITLE:
        return False
    title = text[number.end() :]
    return not title or is_title_case(title) or (len(title) < 60 and title[-1].isalpha())


def is_chapter_number(text: str) -> bool:
    """Such as "Chapter 3" or "IV." with no title, so that whatever heading follows is its title."""
    return _CHAPTER_NUMBER.fullmatch(text) is not None


def is_first(heading: str) -> bool:
    return _FIRST.match(heading) is not None


def is_title(text: str, after_number: bool) -> bool:
    """A heading with no number. Straight after "Chapter 3", less evidence is needed."""
    if len(text) > _LONGEST_TITLE:
        return False
    if re.match(r"#{1,6} \w|={2,} ?\w", text):
        return True
    spoken = text.lstrip("_")[:1] in "\"'“‘«—-" or text.rstrip("_")[-1:] in "!?"
    if text.isupper():
        return not spoken or (after_number and (len(text.split()) > 2 or not is_finished(text)))
    if _DOCUMENT.fullmatch(text):
        return True
    if len(text) > 120:
        return False
    unpunctuated = text.rstrip("_")[-1:].isalnum()
    if after_number and not spoken and unpunctuated and len(text) < 80 and text[0].isupper():
        return True
    if not is_title_case(text):
        return False
    if spoken:
        return after_number and text[0].isalpha() and len(text.split()) > 2
    return after_number or unpunctuated or (text[0] == "_" and text.rstrip(".")[-1] == "_")
