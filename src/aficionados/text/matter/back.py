"""Finding the notes, afterwords and advertisements that come after a book's story."""

from collections.abc import Iterator, Sequence

from aficionados.text import headings
from aficionados.text.blocks import Reason
from aficionados.text.headings import Kind
from aficionados.text.matter.evidence import StoryEvidence
from aficionados.text.matter.parts import MATTER, Cut, Part
from aficionados.text.vocabulary import pattern
from aficionados.text.wording import is_imprint

_BACK_SHARE = 0.5  # of the book, before which nothing is back matter
_PREVIEW_SHARE = 0.7  # and before which nothing is a preview


def back_matter(
    parts: Sequence[Part], start: int, evidence: StoryEvidence
) -> tuple[list[Cut], int]:
    """Find the back matter among the parts from the index `start` on.

    Returns:
        What to leave out, and the index of the part at which the book's back edge begins.
    """
    # Each part may lose a line end or two to the count, which matters only in a tiny book.
    middle = _BACK_SHARE * evidence.length - len(parts)
    late = next((at for at in range(start, len(parts)) if parts[at].offset >= middle), len(parts))
    stop = late + _story_length(parts[late : _preview(parts, late, evidence)], evidence)
    cuts = [Cut(part.places, Reason.BACK) for part in parts[stop:]]

    subsections = set(_subsections(parts[late:stop], evidence))
    waiting: list[Cut] = []  # these go only if the heading of some back matter is above them
    for index in reversed(range(late, stop)):
        part = parts[index]
        if _is_back_matter(part, evidence):
            cuts += [part.cut(Reason.BACK), *waiting]
            stop, waiting = index, []
        elif index - late in subsections:
            waiting.append(part.cut(Reason.BACK))
        elif part.kind is Kind.NUMBERED or evidence.may_be_chapter(part):
            break
        elif index + 1 == stop and _is_advertisement(part, evidence):
            cuts.append(Cut(part.places, Reason.BACK))
            stop = index
        elif not part.is_mostly_prose or evidence.is_about_books(part):
            waiting.append(part.cut(Reason.BACK))
    if stop:
        cuts.append(Cut(list(_final_imprint(parts[stop - 1], evidence.language)), Reason.BACK))
    return cuts, stop


def _preview(parts: Sequence[Part], late: int, evidence: StoryEvidence) -> int:
    """Find the part at which a preview of another book begins, or else count the parts.

    The story may end with an "Excerpt from a Diary", so that wording counts only after back matter.
    """
    advertises = pattern(r"\W*<preview>", evidence.language).match
    quotes = pattern(r"\W*<excerpt>", evidence.language).match
    for index in range(max(late, 1), len(parts)):
        part, follows_matter = parts[index], parts[index - 1].kind is Kind.PREFACE
        is_preview = advertises(part.heading.text) or (follows_matter and quotes(part.heading.text))
        if is_preview and part.offset >= _PREVIEW_SHARE * evidence.length:
            chapter = next((each for each in parts[index:] if each.kind is Kind.NUMBERED), None)
            story_goes_on = chapter and not evidence.is_first(chapter)
            return len(parts) if story_goes_on else index
    return len(parts)


def _story_length(parts: Sequence[Part], evidence: StoryEvidence) -> int:
    """Count the parts up to "The End", and those after it with which the story goes on."""
    ends = [index for index, part in enumerate(parts) if part.kind is Kind.END]
    if not ends:
        return len(parts)
    length = ends[-1]
    has_paused = False  # whether anything but story has come since "The End"
    for index, part in enumerate(parts[length:], length):
        goes_on = not has_paused and evidence.may_be_chapter(part)
        if _is_epilogue(part, evidence) or (goes_on and not evidence.looks_the_part(part)):
            length = index + 1
        elif part.paragraphs:
            has_paused = True
    return length


def _is_epilogue(part: Part, evidence: StoryEvidence) -> bool:
    """Tell whether a numbered part near the end goes on with the story."""
    if part.kind is not Kind.NUMBERED or not part.prose_share:
        return False
    return headings.is_frame(part.heading.text, evidence.language) or evidence.may_be_chapter(part)


def _is_back_matter(part: Part, evidence: StoryEvidence) -> bool:
    """Tell whether a late part looks the part. An "Introduction" there is likelier a chapter."""
    is_misplaced = headings.matter_kind(part.heading.text, evidence.language) is Kind.INTRODUCTION
    return evidence.looks_the_part(part) and (not is_misplaced or evidence.is_about_books(part))


def _subsections(parts: Sequence[Part], evidence: StoryEvidence) -> Iterator[int]:
    """Yield the index of each part that is ranked below back matter, or is numbered anew in it."""
    matter, is_renumbered = None, False
    for index, part in enumerate(parts):
        if part.kind in MATTER:
            matter, is_renumbered = part, False
        elif matter:
            is_renumbered = is_renumbered or evidence.is_first(part)
            is_own = is_renumbered if part.kind is Kind.NUMBERED else part.is_below(matter)
            if is_own and not _is_epilogue(part, evidence) and not evidence.reads_as_story(part):
                yield index


def _is_advertisement(part: Part, evidence: StoryEvidence) -> bool:
    """Tell whether the last part is a publisher's page, under a heading of its own."""
    if part.kind is not Kind.TITLE or not evidence.has_numbered_chapters:
        return False
    is_marked = part.heading.reason is Reason.HEADING
    return evidence.is_about_books(part) and (is_marked or not part.is_mostly_prose)


def _final_imprint(part: Part, language: str) -> Iterator[int]:
    """Yield the places of the printer's lines with which a part ends."""
    for at, text in reversed(part.paragraphs.items()):
        if not is_imprint(text, language) or text.startswith("["):  # "[Curtain]" is story
            return
        yield at
