"""Reading plain text, whether it was typed, taken from Project Gutenberg or copied from a PDF."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.files import read_text
from aficionados.text.blocks import Block, Reason
from aficionados.text.edits import Edit, Revision
from aficionados.text.formats.edition import Document
from aficionados.text.header import LIMIT_MB
from aficionados.text.headings import is_finished, is_numbered
from aficionados.text.hyphens import Spellings, broken_words
from aficionados.text.layout import blank_asides, plain_blocks
from aficionados.text.natural import asides
from aficionados.text.pagination import page_furniture
from aficionados.text.plays import Speakers
from aficionados.text.typography import plain_characters, spaces_inside_quotes

_NOT_TEXT = re.compile(r"\x00|\A\s*(?:%PDF-|\{\\rtf)")
_MARKUP = re.compile(r"\s*<(?:!doctype|html|\?xml|tei)\b", re.IGNORECASE)
_REST_OF_WORD = re.compile(r"[^\s\xad]{1,60}+( )(?=\S)")
_BLANK_LINES = re.compile(r"\n\s*\n")
_HAS_WORDS = re.compile(r"[^\W_]")
_UNDERLINED = re.compile(r"^(.++)\n(={3,}+|-{3,}+)$", re.MULTILINE)
_LETTERED_CALL = re.compile(r"\[(?<=[a-z.,;:!?”’]\[)([A-Z])\](?!\w)")
_LETTERED_NOTE = re.compile(r"^ *\[([A-Z])\] ", re.MULTILINE)
_LONGEST_MARK = 10  # characters


def read_plain(path: Path) -> str:
    """Read a plain-text file, and refuse one that is empty or in another format."""
    text = read_text(path, LIMIT_MB)
    if _NOT_TEXT.search(text):
        raise AficionadosError(f"{path} is not plain text. Save it as plain text, in UTF-8.")
    if _MARKUP.match(text):
        raise AficionadosError(
            f"{path} is not plain text, but markup. A book in it must be named .html or .xml."
        )
    if not text.strip():
        raise AficionadosError(f"{path} is empty.")
    return text


def plain_document(source: str, language: str = "en") -> Document:
    """Undo what printing did to a plain text, and divide it into blocks."""
    revision = Revision(source)
    furniture = page_furniture(source, language)
    revision.apply(furniture)
    revision.apply(plain_characters(revision.text))
    revision.apply(_underlines(revision.text, language))
    revision.apply(_starred_for_lettered(revision.text))
    revision.apply(_joined_words(revision.text, language))
    revision.apply(spaces_inside_quotes(revision.text, language))
    text = revision.text
    blanked = blank_asides(text)
    blocks = list(_without_tags(plain_blocks(text, blanked, language), language))
    blocks = _rejoined(blocks, text, blanked)
    others = list(_between(text, blocks))
    others += [
        Block(" ".join(words), Reason.PAGE, start=revision.revised_offset(start))
        for start, end, _ in furniture
        if (words := source[start:end].split())
    ]
    # A last round takes notes and blank lines out of the paragraphs themselves.
    edits = [edit for block in blocks for edit in _interruptions(text, block)]
    others += [_aside(text[a:b], a) for a, b, _ in edits if _HAS_WORDS.search(text, a, b)]
    last_round = Revision(text)
    last_round.apply(edits)
    revision.apply(edits)

    def revised(block: Block) -> Block:
        start, end = map(last_round.revised_offset, (block.start, block.start + len(block.text)))
        return block._replace(text=revision.text[start:end], start=start)

    places = [(block.start, revised(block)) for block in blocks]
    places += [
        (other.start, other._replace(start=last_round.revised_offset(other.start)))
        for other in others
    ]
    places.sort(key=lambda place: place[0])
    return Document([block for _, block in places], revision=revision)


def _underlines(text: str, language: str) -> Iterator[Edit]:
    """Yield the edits that delete the line below a heading. Dashes may also end a scene."""
    for found in _UNDERLINED.finditer(text):
        if found[2].startswith("=") or is_numbered(found[1], language):
            yield Edit(*found.span(2))


def _starred_for_lettered(text: str) -> list[Edit]:
    """Rewrite a mark such as "[A]" as "[*]", if its letter is both on a word and before a note."""
    calls, notes = (list(each.finditer(text)) for each in (_LETTERED_CALL, _LETTERED_NOTE))
    letters = {call[1] for call in calls} & {note[1] for note in notes}
    return sorted(Edit(*mark.span(1), "*") for mark in calls + notes if mark[1] in letters)


def _joined_words(text: str, language: str) -> Iterator[Edit]:
    """Join broken words. The line ends after the word, since lines' lengths show paragraphs."""
    line_end = None
    for edit in broken_words(text, Spellings(text, language)):
        if line_end and line_end.end <= edit.start:
            yield line_end
        yield edit
        ended_line = "\n" in text[edit.start : edit.end] and "\n" not in edit.replacement
        rest = _REST_OF_WORD.match(text, edit.end) if ended_line else None
        line_end = Edit(*rest.span(1), "\n") if rest else None
    if line_end:
        yield line_end


def _without_tags(blocks: Sequence[Block], language: str) -> Iterator[Block]:
    """Part speakers' tags in capitals from a novel's dramatic scene. A play's go later."""
    speakers = Speakers([block.text for block in blocks], language)
    tags = [
        "" if speakers.names or b.reason else b.text[: speakers.opening_tag(b.text)] for b in blocks
    ]
    counts = Counter(map(str.strip, tags))
    for block, tag in zip(blocks, tags, strict=True):
        if tag and counts[tag.strip()] > 1 and tag != block.text:
            yield Block(tag.rstrip(), Reason.SPEAKER, start=block.start)
            block = block._replace(text=block.text[len(tag) :], start=block.start + len(tag))
        yield block


def _rejoined(blocks: Sequence[Block], text: str, blanked: str) -> list[Block]:
    """Join the two halves of a paragraph that a caption or a side note breaks in mid-sentence."""
    runs: list[list[Block]] = []
    for block in blocks:
        before = runs[-1][-1] if runs else None
        if before and not before.reason and not block.reason and not is_finished(before.text):
            end = before.start + len(before.text)
            has_aside = text[end : block.start].partition("\n")[2].strip()
            if has_aside and not blanked[end : block.start].strip():
                runs[-1].append(block)
                continue
        runs.append([block])
    return [
        run[0]._replace(text=blanked[run[0].start : run[-1].start + len(run[-1].text)])
        for run in runs
    ]


def _between(text: str, blocks: Sequence[Block]) -> Iterator[Block]:
    """Yield the text that lies outside every paragraph: licences, and notes in brackets."""
    ends = [0, *(block.start + len(block.text) for block in blocks)]
    starts = [*(block.start for block in blocks), len(text)]
    for end, start in zip(ends, starts, strict=True):
        gap = text[end:start]
        if not _HAS_WORDS.search(gap):
            continue
        if _HAS_WORDS.search(asides(text).sub("", f"\n\n{gap}\n\n")) and len(gap.split()) > 1:
            yield Block(
                gap.strip(), Reason.BACK if end else Reason.FRONT, start=start - len(gap.lstrip())
            )
        else:
            yield _aside(gap, end)


def _aside(text: str, start: int) -> Block:
    text = text.strip()
    return Block(text, Reason.BRACKETED if len(text) > _LONGEST_MARK else Reason.MARK, start=start)


def _interruptions(text: str, block: Block) -> Iterator[Edit]:
    """Yield the edits that make a paragraph one run of lines, with no note inside it."""
    done, end = block.start, block.start + len(block.text)
    is_intact = text.startswith(block.text, block.start)
    found = () if is_intact else asides(text).finditer(text, block.start, end + 2)
    for start, stop in [*(aside.span() for aside in found if aside.end() <= end), (end, end)]:
        for blank in _BLANK_LINES.finditer(text, done, start):
            yield Edit(*blank.span(), "\n")
        if start < stop:
            # A space keeps the line ends around a whole line from meeting as a blank line.
            yield Edit(start, stop, " " if text[start - 1] == "\n" == text[stop] else "")
        done = stop
