"""Finding the paragraphs that are headings, notes or page numbers, where no markup says so.

Each paragraph is judged alone, with its neighbours as evidence. `matter` judges whole sections.
"""

import re
from collections.abc import Sequence

from aficionados.text import headings
from aficionados.text.blocks import ASIDES, SUBTITLE_LEVEL, UNMARKED_LEVEL, Block, Reason
from aficionados.text.boilerplate import is_credit, names_gutenberg
from aficionados.text.vocabulary import pattern

_EDITORS_NOTE = (
    r"\W*+<editors_note>|\+[-=]{4}|\|\s"
    r"|\[\s*+(?i:\*|note\b|this\s+(?:file|text)|the\s+text|at\s+this\s+point\s+in\s+the)"
)
_IMPRINT = r"[\W_]*+<imprint>|©|\[[^\[\]]*(?<![a-zA-Z]\.)\]\Z"
_NUMBERED_NOTE = re.compile(r"\s*+(?:\[\*?\d*\]|\{\d+\}|\d+ \(return\))\s")
_STARRED_NOTE = re.compile(r"\s*+(?:\*{1,2}|[†‡]) ?(?=[^\s*])")
_ITALICS = re.compile(r"(?<![^\s\"'“‘(])\*+[^\s*][^*]{0,2000}+(?<!\s)\*+")
_CALL = re.compile(r"\S ?[*†‡]")  # the mark in the text that a starred note answers
_CALL_WITHIN = 8000  # characters
_LETTERS = re.compile(r"[^\W\d_]{2}|\bI\b|[^\x00-\u2e7f]")
_NUMBER = re.compile(rf"\d{{1,4}}|(?i:{headings.ROMAN})")
_MESSAGE = re.compile(r"\w{1,20}: \S")  # "Anne: Home soon"
_LONGEST_FAREWELL = 100  # characters, as in "Yours ever,"
_LONGEST_IMPRINT = 300  # characters
_TITLE_PAGE_PROSE = 200  # characters


def by_wording(
    blocks: Sequence[Block], language: str, has_headings: bool, sources: Sequence[str] = ()
) -> list[Block]:
    """Give a reason to each paragraph that is worded as a heading, a note or a page number.

    Args:
        blocks: A book's blocks. Those that have a reason already keep it.
        language: The book's language.
        has_headings: Whether markup shows the book's headings, so that few need to be guessed.
        sources: For plain text, each block as the file has it, with its indent and note marks.
    """
    sources = sources or [block.text for block in blocks]
    notes = _marked_notes(blocks, sources)
    visible = [at for at, block in enumerate(blocks) if block.reason not in ASIDES]
    has_case = sum(blocks[at].text.isupper() for at in visible) < len(visible) * 0.9
    found = list(blocks)
    previous = Block("")
    note_indent = 0  # of the note before, whose later paragraphs are indented as far
    prose = 0  # characters of sentences so far, which show when the title page is over
    for at, next_at in zip(visible, [*visible[1:], None], strict=False):
        block, text = blocks[at], blocks[at].text
        indent = len(sources[at]) - len(sources[at].lstrip())
        following = "" if next_at is None else blocks[next_at].text
        if block.reason:
            pass
        elif at in notes:
            block, note_indent = block._replace(reason=Reason.NOTE), indent
        elif _is_page_number(text, previous, following):
            block = block._replace(reason=Reason.PAGE)
        elif heading := _as_heading(block, previous, language, has_headings, has_case):
            block = heading
        elif 0 < note_indent == indent or _is_editors(text, language):
            block = block._replace(reason=Reason.NOTE)
        elif not has_headings and not _LETTERS.search(text):
            block = block._replace(reason=Reason.MARK)
        elif prose < _TITLE_PAGE_PROSE and (is_credit(text) or is_imprint(text, language)):
            block = block._replace(reason=Reason.FRONT)
        elif len(text) > _TITLE_PAGE_PROSE or headings.is_finished(text):
            prose += len(text)
        if block.reason not in ASIDES:
            note_indent = 0
        found[at] = previous = block
    return found


def is_imprint(text: str, language: str) -> bool:
    """Tell whether a paragraph is a line of a title page, such as a byline or a copyright."""
    if len(text) >= _LONGEST_IMPRINT or not pattern(_IMPRINT, language).match(text):
        return False
    if text[0] in headings.SPEECH_OPENERS or text[-1] in "?!":  # "By Jove!"
        return False
    # German capitalises its nouns, so "Von Anna kam kein Brief." has few words in lower case.
    return not (headings.is_finished(text) and headings.lower_share(text) > 0.35)


def _marked_notes(blocks: Sequence[Block], sources: Sequence[str]) -> set[int]:
    """Find the paragraphs that begin with "[1]", or with a star that answers one above."""
    numbered, starred = set(), set()
    since_call = _CALL_WITHIN
    for at, source in enumerate(sources):
        if "*" in source:
            source = _ITALICS.sub("x", source)
        if _NUMBERED_NOTE.match(source):
            numbered.add(at)
        elif _STARRED_NOTE.match(source):
            if since_call < _CALL_WITHIN:
                starred.add(at)
        elif any(sign in source for sign in "*†‡") and _CALL.search(source):
            since_call = 0
        else:
            since_call += len(source)
    # Some editions number every paragraph of the story in brackets.
    story = sum(not block.reason for block in blocks)
    return starred if len(numbered) > max(10, story * 0.8) else starred | numbered


def _is_page_number(text: str, previous: Block, following: str) -> bool:
    """Tell whether a paragraph is a number inside a sentence, or a small Roman numeral."""
    if not _NUMBER.fullmatch(text):
        return False
    is_open = previous.text and not previous.reason and not headings.is_finished(previous.text)
    return text.islower() or bool(is_open and following[:1].islower())


def _as_heading(
    block: Block, previous: Block, language: str, has_headings: bool, has_case: bool
) -> Block | None:
    text = block.text
    after_number = (
        previous.reason is Reason.HEADING
        and 0 < previous.level < SUBTITLE_LEVEL
        and len(previous.text.split()) <= 3
        and headings.is_numbered(previous.text, language)
    )
    if has_headings:
        if _NUMBER.fullmatch(text.rstrip(".")) and headings.is_numbered(text, language):
            return block._replace(reason=Reason.HEADING, level=SUBTITLE_LEVEL - 1)
        is_title = after_number and text[-1].isalnum() and headings.is_title_case(text, language)
        return block._replace(reason=Reason.TITLE, level=SUBTITLE_LEVEL) if is_title else None
    if headings.is_numbered(text, language):
        return block._replace(reason=Reason.HEADING, level=UNMARKED_LEVEL)
    is_title = has_case and headings.is_title(text, after_number, language)
    is_title = is_title and not _may_be_story(text, previous, language)
    if is_title or headings.matter_kind(text, language):
        level = SUBTITLE_LEVEL if after_number else UNMARKED_LEVEL
        return block._replace(reason=Reason.TITLE, level=level)
    return None


def _may_be_story(text: str, previous: Block, language: str) -> bool:
    """Tell whether what looks like a title in mid-story may be a sign, a signature or a message."""
    if previous.reason or not previous.text:
        return False
    is_signature = previous.text.endswith(",") and len(previous.text) < _LONGEST_FAREWELL
    is_introduced = previous.text.rstrip("-—").endswith(":")
    is_message = bool(_MESSAGE.match(text) and _MESSAGE.match(previous.text))
    is_sentence = headings.is_story_in_capitals(text, language)
    return is_signature or is_introduced or is_message or is_sentence


def _is_editors(text: str, language: str) -> bool:
    return names_gutenberg(text) or any(
        pattern(_EDITORS_NOTE, each).match(text) for each in {language, "en"}
    )
