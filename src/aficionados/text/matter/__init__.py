"""Finding the front and back matter that no markup declares.

Doubt keeps the text. A part of a book is left out only if it lies at an edge and looks the part,
which `front` and `back` decide on the `evidence` of its words. In mid-story, a heading takes
nothing with it but paragraphs that are plainly notes, a summary or the entries of a list.
"""

from collections.abc import Iterator, Sequence

from aficionados.text.blocks import Block, Reason
from aficionados.text.headings import Kind
from aficionados.text.matter.back import back_matter
from aficionados.text.matter.evidence import StoryEvidence
from aficionados.text.matter.front import front_matter, list_entries
from aficionados.text.matter.parts import Cut, Part, divide, is_note

_LONGEST_ARGUMENT = 12  # paragraphs
_LONGEST_NOTE = 3  # paragraphs


def without_matter(blocks: Sequence[Block], language: str) -> list[Block]:
    """Give a reason to each block of front matter, back matter, lists and sections of notes."""
    parts = divide(blocks, language)
    evidence = StoryEvidence(parts, language)
    front, start = front_matter(parts, evidence)
    back, stop = back_matter(parts, start, evidence)
    judged = list(blocks)
    for places, reason in (*front, *_within_story(parts[start:stop]), *back):
        for at in places:
            judged[at] = blocks[at]._replace(reason=reason)
    return judged


def _within_story(parts: Sequence[Part]) -> Iterator[Cut]:
    """Yield the notes, entries and summaries that headings announce in mid-story."""
    for index, part in enumerate(parts):
        if part.kind is Kind.LIST and not part.is_mostly_prose:
            yield Cut(list_entries(part), Reason.APPARATUS)
        elif part.kind is Kind.NOTES:
            yield Cut(_run_of_notes(part), Reason.NOTE)
        elif part.kind is Kind.ARGUMENT:
            yield Cut(_summary(parts[index : index + 3]), Reason.EPIGRAPH)


def _run_of_notes(part: Part) -> list[int]:
    """Find the paragraphs of the notes with which a part begins.

    A note may run to several paragraphs. Only the next note shows where it ends, so the story is
    taken to resume after the last note's first paragraph.
    """
    places = sorted([*part.paragraphs, *part.notes])
    length = 0
    for number, at in enumerate(places):
        if number >= length + (_LONGEST_NOTE if length else 1):
            break
        if at not in part.paragraphs or is_note(part.paragraphs[at]):
            length = number + 1
    return places[:length]


def _summary(parts: Sequence[Part]) -> list[int]:
    """Find the prose before a canto's verse. With no verse below it, "The Argument" is a title."""
    paragraphs = [each for part in parts for each in part.paragraphs.items()][:_LONGEST_ARGUMENT]
    length = next((number for number, (_, text) in enumerate(paragraphs) if _is_verse(text)), 0)
    return [at for at, _ in paragraphs[:length]]


def _is_verse(text: str) -> bool:
    lines = [line.lstrip(" \t\"'“‘(") for line in text.splitlines()]
    return len(lines) > 1 and not any(line[:1].islower() for line in lines)
