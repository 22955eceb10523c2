"""Which paragraphs of a book are its story, and which are headings or the edition's apparatus."""

import re
from enum import Enum, auto

from aficionados.text import headings
from aficionados.text.boilerplate import is_credit, names_gutenberg
from aficionados.text.layout import Paragraph


class Kind(Enum):
    TEXT = auto()
    NOTE = auto()  # a footnote, credit, table or ornament
    TITLE = auto()
    NUMBERED = auto()
    # Headings of sections that are left out.
    LIST = auto()
    PREFACE = auto()
    APPENDIX = auto()
    ARGUMENT = auto()
    END = auto()


_WHOSE = r"(?:(?:the|an?)\s+)?(?:original\s+)?(?:[\w.]+['’]s?\s+)?"
_ABOUT = r"(?:\s+(?:to|by|of|on|for|from)\s.{1,70})?"
_SECTIONS = {
    Kind.LIST: r"(?:(?:table|list)\s+of\s+)?(?:contents|illustrations|plates)(?:\s+of\s+vol.*)?"
    r"|dramatis\s+person(?:ae|æ|e)|(?:the\s+)?(?:persons|characters|cast|scenes)"
    r"(?:\s+(?:(?:of|in)\s+the\s+(?:play|drama|story)|represented|of\s+characters))?",
    Kind.PREFACE: rf"{_WHOSE}(?:preface|foreword|dedication|acknowledge?ments?){_ABOUT}"
    r"|(?:\w+['’]s\s+)?introduct(?:ion|ory)(?:\s+(?:by|to)\s.{1,70})?|etymology|extracts"
    r"|(?:prefatory|introductory|b\w+ographical|(?:author|editor|translator|publisher)['’]s)"
    r"\s+note|(?:a\s+)?note\s+(?:to|on)\s+th\w+\s.{0,20}(?:edition|text|translation)",
    Kind.APPENDIX: rf"(?:foot|end)?notes|footnote|(?:glossary|bibliography){_ABOUT}|index|addenda"
    rf"|errata|appendix(?:\s+\w{{1,4}})?|afterword|about\s+the\s+author|concluding\s+note"
    rf"|{_WHOSE}(?:transcriber|editor|translator)['’]?s?['’]?\s+notes?|also\s+by\s.{{1,40}}",
    Kind.ARGUMENT: r"(?:the\s+)?argument",
    Kind.END: r"the\s+end|finis",
}
_SECTION = re.compile(
    r"[\W_]*+(?:" + "|".join(f"(?P<{k.name}>{p})" for k, p in _SECTIONS.items()) + r")[\W_]*",
    re.IGNORECASE,
)
# Wordings that no chapter has. Others, such as "Extracts", head a preface only before the story.
_SURELY_APPARATUS = re.compile(
    r"[\W_]*+(?:the\s+)?(?:preface|foreword|dedication|acknowledge?ments?)[\W_]*\Z"
    r"|.*\b(?:by|edition|volume|vol|part|reader|translation|note|author|editor|translator)\b",
    re.IGNORECASE,
)
_SURELY_A_CHAPTER = re.compile(r"[\W_]*+\w+\s+(?:to|of|on|for|from)\s+an?\s", re.IGNORECASE)
_EDITORS_NOTE = re.compile(
    r"\W*+(?:original\s+)?(?:transcriber|editor|translator)['’]?s?['’]?\s+(?:note|comment)"
    r"|\[\s*+(?:\*|note\b|this\s+(?:file|text)|the\s+text|at\s+this\s+point\s+in\s+the)"
    r"|\+[-=]{4}|\|\s|\[?note\s+from\s+the\s+original",
    re.IGNORECASE,
)
_IMPRINT = re.compile(
    r"[\W_]*+(?:by\s+(?-i:[A-Z])|(?:translated|edited|illustrated|published|printed)\s+(?:by|from"
    r"|in|at|for)\b|copyright\b|all\s+rights\s+reserved|entered,?\s+according|author\s+of\b|isbn\b"
    r"|(?:title|author|language|release\s+date):)|©|\[[^\[\]]*(?<![a-z]\.)\]\Z",
    re.IGNORECASE,
)
_NOTE_MARK = re.compile(r"\s*+(?:\[\*?\d*\] |\{\d+\} |(?P<star>\*{1,2}) ?(?=[^\s*]))")
_PAGE_NUMBER = re.compile(r"[ .]\d+\Z")
_CALL = re.compile(r"\S ?\*")
_LETTERS = re.compile(r"[^\W\d_]{2}|\bI\b|[^\x00-\u2e7f]")

# Less text than this before "Chapter 1" is a dedication or an epigraph; more is a prologue.
_LONGEST_EPIGRAPH = 1500
_LONGEST_SECTION = 1000  # paragraphs
EARLIEST_END = 0.8  # the share of a book before which "The End" closes only a part of it


def longest_front_text(story_length: int) -> int:
    return min(_LONGEST_EPIGRAPH, story_length // 10)


def section_kind(text: str, has_begun: bool = False) -> Kind | None:
    """What a heading leaves out, if anything. `has_begun` says that some story precedes it."""
    text = " ".join(text.split()) if len(text) < 120 else ""
    section = _SECTION.fullmatch(text)
    if not section or text.islower() or (text[0] in "\"'“‘" and not text.isupper()):
        return None
    kind = Kind[section.lastgroup or ""]
    is_chapter = _SURELY_A_CHAPTER.match(text) or (has_begun and kind is Kind.PREFACE)
    return Kind.TITLE if is_chapter and not _SURELY_APPARATUS.match(text) else kind


def story_paragraphs(source: str, paragraphs: list[Paragraph]) -> list[Paragraph]:
    kinds = _classify(source, paragraphs)
    kept = []
    index = 0
    while index < len(paragraphs):
        if kinds[index] is Kind.TEXT:
            kept.append(index)
        index = _section_end(paragraphs, kinds, index)
    opening = _opening(paragraphs, kinds, kept)
    return [paragraphs[index] for index in kept if index >= opening]


def _classify(source: str, paragraphs: list[Paragraph]) -> list[Kind]:
    has_case = sum(p.text.isupper() for p in paragraphs) < len(paragraphs) * 0.9
    kinds: list[Kind] = []
    note_indent = previous_end = prose = 0
    front_allowance = longest_front_text(sum(len(p.text) for p in paragraphs))
    story = 0  # characters so far, outside prefaces and lists
    in_apparatus = False
    for start, end, text in paragraphs:
        line_start = source.rfind("\n", previous_end, start) + 1 or start
        raw = source[line_start:end]
        indent = len(raw) - len(raw.lstrip())
        section = section_kind(text, has_begun=story > front_allowance)
        after_number = bool(kinds) and kinds[-1] is Kind.NUMBERED and not _has_title(source, start)
        if _is_footnote(source, raw, line_start):
            kind, note_indent = Kind.NOTE, indent
        elif section:
            is_title = section is not Kind.ARGUMENT and _follows_chapter_number(paragraphs, kinds)
            kind = Kind.TITLE if is_title else section
        elif headings.is_numbered(text):
            kind = Kind.NUMBERED
        elif has_case and headings.is_title(text, after_number):
            kind = Kind.TITLE
        elif (
            0 < note_indent == indent
            or not _LETTERS.search(text)
            or names_gutenberg(text)
            or _EDITORS_NOTE.match(text)
            or (not prose and (is_credit(text) or is_imprint(text)))
        ):
            kind = Kind.NOTE
        else:
            kind = Kind.TEXT
            prose += len(text) > 200
            story += 0 if in_apparatus else len(text)
        if kind in (Kind.PREFACE, Kind.LIST):
            in_apparatus = True
        elif kind is Kind.NUMBERED or (kind is Kind.TITLE and kinds[-1:] == [Kind.TEXT]):
            in_apparatus = False
        if kind is not Kind.NOTE:
            note_indent = 0
        kinds.append(kind)
        previous_end = end
    return kinds


def _follows_chapter_number(paragraphs: list[Paragraph], kinds: list[Kind]) -> bool:
    """Whether the last paragraph is a chapter's number, and not the last line of the contents."""
    last = len(kinds) - 1
    if last < 0 or kinds[last] is not Kind.NUMBERED:
        return False
    number = paragraphs[last].text
    follows_text = last > 0 and kinds[last - 1] in (Kind.TEXT, Kind.NOTE)
    return headings.is_chapter_number(number) and (follows_text or headings.is_first(number))


def is_imprint(text: str) -> bool:
    is_sentence = headings.is_finished(text) and headings.lower_share(text) > 0.6
    return len(text) < 300 and _IMPRINT.match(text) is not None and not is_sentence


def _has_title(source: str, start: int) -> bool:
    """Whether the numbered heading before `start` holds more than its number."""
    last_line = source[max(0, start - 200) : start].rstrip().rpartition("\n")[2]
    return len(last_line.split()) > 3


def _is_footnote(source: str, raw: str, start: int) -> bool:
    mark = _NOTE_MARK.match(raw)
    if not mark or not mark["star"]:
        return mark is not None
    # A star may also open italics or a list item. A note's star answers one in the text above.
    is_italic = raw[mark.end() - 1] == "*" and re.search(r"\S\*", raw[mark.end() :])
    return not is_italic and _CALL.search(source, max(0, start - 8000), start) is not None


def _is_prose(text: str) -> bool:
    lines = text.splitlines()
    is_list = len(lines) > 2 and sum(map(headings.is_finished, lines)) > len(lines) * 0.7
    is_role = re.match(r"[A-Z][A-Z .]{2,30},", text) and len(text) < 100
    if is_list or is_role or _PAGE_NUMBER.search(text[-12:]):
        return False
    return len(text.split()) > 4 and headings.lower_share(text) > 0.6


def _is_verse(text: str) -> bool:
    lines = [line.lstrip(" \t\"'“‘(") for line in text.splitlines()]
    return len(lines) > 1 and not any(line[:1].islower() for line in lines)


def _section_end(paragraphs: list[Paragraph], kinds: list[Kind], index: int) -> int:
    """Where to go on reading after the paragraph at `index`, and any section that it heads."""
    kind = kinds[index]
    if kind is Kind.LIST:
        return _list_end(paragraphs, kinds, index)
    if kind is Kind.ARGUMENT:
        return _argument_end(paragraphs, kinds, index)
    if kind not in (Kind.PREFACE, Kind.APPENDIX, Kind.END):
        return index + 1
    # The search is bounded so that a book made of such headings still takes linear time.
    ahead = range(index + 1, min(index + _LONGEST_SECTION, len(kinds)))
    position = _position(paragraphs, index)
    chapter = next((later for later in ahead if kinds[later] in (Kind.NUMBERED, Kind.LIST)), None)
    if kind is Kind.END:
        return len(kinds) if position > EARLIEST_END and chapter is None else index + 1
    # A far-off number is more likely a part of some later tale or poem than the first chapter.
    if chapter is not None and position < 0.95 and _position(paragraphs, chapter) < position + 0.3:
        return _after_own_parts(paragraphs, kinds, chapter)
    if position > (0.5 if kind is Kind.APPENDIX and chapter is None else 0.9):
        return len(kinds)
    text = next((later for later in ahead if kinds[later] is Kind.TEXT), ahead.stop)
    for later in range(text, ahead.stop):
        if kinds[later] not in (Kind.TEXT, Kind.NOTE):
            return later
    # Nothing shows where this section stops, and losing the story would be the greater harm.
    return len(kinds) if position > 0.5 else index + 1


def _position(paragraphs: list[Paragraph], index: int) -> float:
    first, last = paragraphs[0].start, paragraphs[-1].end
    return (paragraphs[index].start - first) / (last - first)


def _after_own_parts(paragraphs: list[Paragraph], kinds: list[Kind], number: int) -> int:
    """A preface may have parts I, II and III, if a first chapter by that name soon follows."""
    limit = _position(paragraphs, number) + 0.2
    for later in range(number, min(number + _LONGEST_SECTION, len(kinds))):
        text = paragraphs[later].text
        if kinds[later] is Kind.LIST:
            break
        if kinds[later] is Kind.NUMBERED and headings.is_named_division(text):
            is_opening = headings.is_first(text) and _position(paragraphs, later) < limit
            return later if is_opening else number
    return number


def _list_end(paragraphs: list[Paragraph], kinds: list[Kind], index: int) -> int:
    """A list runs to the last heading before prose begins."""
    resume = None
    prose = 0
    for later in range(index + 1, len(kinds)):
        kind, text = kinds[later], paragraphs[later].text
        if kind is Kind.TEXT and _is_prose(text):
            prose += 1
            if prose > 1 or len(text) > 200:
                return resume or later - prose + 1
        elif kind is Kind.LIST:
            return later
        elif kind not in (Kind.TEXT, Kind.NOTE):
            # A preface's own subtitle must not hide that it is a preface.
            if not (resume and kinds[resume] is Kind.PREFACE and kind is Kind.TITLE):
                resume = later
            prose = 0
    numbered = (later for later in range(index, len(kinds)) if kinds[later] is Kind.NUMBERED)
    return next(numbered, index + 1)


def _argument_end(paragraphs: list[Paragraph], kinds: list[Kind], index: int) -> int:
    """The summary before a canto runs to the verse. In prose, "The Argument" is just a title."""
    for later in range(index + 1, min(index + 12, len(kinds))):
        if kinds[later] is Kind.TEXT and _is_verse(paragraphs[later].text):
            return later
    return index + 1


def _opening(paragraphs: list[Paragraph], kinds: list[Kind], kept: list[int]) -> int:
    """The first chapter's heading, if only a title page's worth of text stands before it."""
    allowed = longest_front_text(sum(len(paragraphs[index].text) for index in kept))
    opening = previous = 0
    in_chapter = False
    for index in kept:
        for between in range(previous, index):
            text = paragraphs[between].text
            if kinds[between] is Kind.NUMBERED and headings.is_first(text):
                # After "Chapter 1", a bare "1" is the number of a page or of a part of it.
                if not (in_chapter and text.isdigit()):
                    opening = between
                in_chapter = text.lower().startswith("chapter")
        allowed -= len(paragraphs[index].text)
        if allowed < 0:
            break
        previous = index
    return opening
