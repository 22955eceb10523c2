"""Telling headings from the author's sentences, by their wording alone."""

import re
from enum import Enum, auto

from aficionados.core.language import language_or_english
from aficionados.text.vocabulary import pattern, vocabulary

_NUMBER = r"(?:\d+|(?i:[ivxlc]+)|<ordinal>|<cardinal>)"
_NAMED = (
    r"[#_ ]*+(?=[A-ZÀ-Þ\d]|chapter)"
    rf"(?:(?:<chapter>|<division>)\s+(?:<article>\s+)?{_NUMBER}"
    r"|(?P<worded>(?:<article>\s+)?(?:<ordinal>\s+(?:<chapter>|<division>)|<frame>)))\b"
    r"(?:\s*+(?:\Z|[.:_—–(-])|,?\s++[^a-zß-ÿ\s])"
)
_CHAPTER_NUMBER = (
    rf"[\W_]*+(?:(?:<chapter>\s+(?:<article>\s+)?)?{_NUMBER}|<ordinal>\s+<chapter>)[\W_]*"
)
_FIRST = r"\W*(?:(?:<article>|<chapter>|<division>)\s+){0,2}(?:0*1|[iI]|<first>)\b(?![-'’]\w)"
_BARE = re.compile(r"[#_ ]*+(?:\d{1,3}|(?=[IVXL])X{0,3}L?X{0,3}(?:IX|IV|V?I{0,3}))(?:\.?_?\Z|\.\s)")
_FINISHED = re.compile(r"""[.?!…。？！]["'”’»«“‹›)\]_\s]*+\Z""")
_WORD = re.compile(r"[^\W\d_]+(?:['’]\w+)?")
# How a novel made of documents heads each one.
_DOCUMENT = re.compile(r"_(?:Letter|Telegram|Memorandum|Note|Report|Extract|Cutting)\b[^_]*_\.?")
_LONGEST_TITLE = 400  # characters

_LONGEST_MATTER_HEADING = 120

ROMAN = r"(?=[ivxl])(?:xl|l?x{0,3})(?:ix|iv|v?i{0,3})"
SPEECH_OPENERS = "\"'“‘«»„—–―-"


class Kind(Enum):
    """What a heading says that its section is."""

    UNTITLED = auto()
    TITLE = auto()  # any heading that is none of the others
    NUMBERED = auto()  # a chapter, a part, a prologue or an epilogue
    LIST = auto()  # contents, illustrations or a cast list
    PREFACE = auto()  # front or back matter, under a heading that stories seldom use
    INTRODUCTION = auto()  # front or back matter, under a heading that a chapter may have too
    APPENDIX = auto()
    NOTES = auto()
    ARGUMENT = auto()  # the summary before a canto
    END = auto()


_MATTER = (
    r"[\W_]*+(?:(?P<LIST><list>)|(?P<PREFACE><preface>)|(?P<INTRODUCTION><introduction>)"
    r"|(?P<APPENDIX><appendix>)|(?P<NOTES><notes>)|(?P<ARGUMENT><argument>)|(?P<END><end>))[\W_]*"
)


def matter_kind(text: str, language: str = "en") -> Kind | None:
    """Give the kind of front or back matter that a heading names, such as "Preface", if any."""
    if not text or len(text) >= _LONGEST_MATTER_HEADING or text.islower():
        return None
    # A speech or a question, such as "Notes?", is no heading.
    if (text[0] in SPEECH_OPENERS or text[-1] in "?!") and not text.isupper():
        return None
    found = pattern(_MATTER, language).fullmatch(" ".join(text.split()))
    return Kind[found.lastgroup or ""] if found else None


def is_finished(text: str) -> bool:
    """Tell whether a text ends as a sentence does."""
    return _FINISHED.search(text[-12:]) is not None


def lower_share(text: str) -> float:
    """Give the share of words that have no capital first: high in prose, low in titles."""
    words = _WORD.findall(text[:1000])
    return sum(not word[0].isupper() for word in words) / max(len(words), 1)


def is_title_case(text: str, language: str = "en") -> bool:
    """Tell whether every word but the minor ones, such as "of", begins with a capital."""
    words, minor = _WORD.findall(text), vocabulary(language).words["minor"]
    return bool(words) and all(word[0].isupper() or word in minor for word in words)


def is_named_division(text: str, language: str = "en") -> bool:
    """Tell whether a text is a heading such as "Chapter 3. The Storm" or "FIRST ACT"."""
    division = pattern(_NAMED, language)
    named = division.match(text)
    if not named:
        return False
    # "The second letter: it came at noon" is a sentence.
    is_plainly_worded = named["worded"] and not is_title_case(named[0], language)
    if is_plainly_worded and text[named.end() :].strip()[:1].islower():
        return False
    if is_plainly_worded and named.end() < len(text) and is_finished(text):
        return False
    if len(text) < _LONGEST_TITLE or lower_share(text) < 0.5:
        return True
    return sum(division.match(line) is not None for line in text.splitlines()) > 1


def is_bare_division(line: str, language: str = "en") -> bool:
    """Tell whether a line is a division and its number, with no title."""
    return len(line) < 30 and len(line.split()) <= 2 and is_named_division(line, language)


def is_numbered(text: str, language: str = "en") -> bool:
    """Tell whether a text is a named division, a bare number, or a number and a title."""
    if is_named_division(text, language):
        return True
    number = _BARE.match(text)
    if not number or len(text) > _LONGEST_TITLE:
        return False
    title = text[number.end() :]
    return not title or is_title_case(title, language) or (len(title) < 60 and title[-1].isalpha())


def is_chapter_number(text: str, language: str = "en") -> bool:
    """Tell whether a heading is only a chapter's number, such as "Chapter 3" or "IV."."""
    return pattern(_CHAPTER_NUMBER, language).fullmatch(text) is not None


def is_first(heading: str, language: str = "en") -> bool:
    """Tell whether a numbered heading is the first of its series, or a prologue's."""
    return pattern(_FIRST, language).match(heading.lstrip("_")) is not None


def is_frame(heading: str, language: str = "en") -> bool:
    """Tell whether a heading names a prologue or an epilogue."""
    return (
        pattern(r"[\W_]*(?:<article> )?(?:<frame>|<other_frame>)\b", language).match(heading)
        is not None
    )


def is_story_in_capitals(text: str, language: str = "en") -> bool:
    """Tell whether a line in capitals is a stage direction, or a sentence with a pronoun in it."""
    if not text.isupper():
        return False
    if text[0] in "([" and text.rstrip(".")[-1] in ")]" and " " in text:
        return True
    pronouns = language_or_english(language).grammar.pronouns
    return is_finished(text) and not pronouns.isdisjoint(_WORD.findall(text.lower()))


def is_title(text: str, after_number: bool, language: str = "en") -> bool:
    """Tell whether a paragraph of plain text looks like a heading with no number.

    Args:
        text: The paragraph.
        after_number: Whether it comes straight after a heading such as "Chapter 3". Less evidence
            is needed there.
        language: The book's language.
    """
    if len(text) > _LONGEST_TITLE:
        return False
    if re.match(r"#{1,6} \w|={2,} ?\w", text):
        return True
    spoken = text.lstrip("_")[:1] in SPEECH_OPENERS or text.rstrip("_")[-1:] in "!?"
    if text.isupper():
        return not spoken or (after_number and (len(text.split()) > 2 or not is_finished(text)))
    if _DOCUMENT.fullmatch(text):
        return True
    if len(text) > 120:
        return False
    unpunctuated = text.rstrip("_")[-1:].isalnum()
    if after_number and not spoken and unpunctuated and len(text) < 80 and text[0].isupper():
        return True
    if not is_title_case(text, language):
        return False
    if spoken:
        return after_number and text[0].isalpha() and len(text.split()) > 2
    return after_number or unpunctuated or (text[0] == "_" and text.rstrip(".")[-1] == "_")
