"""Finding the title page, contents and prefaces that come before a book's story."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from aficionados.text import headings
from aficionados.text.blocks import Reason
from aficionados.text.headings import Kind
from aficionados.text.matter.evidence import StoryEvidence
from aficionados.text.matter.parts import MATTER, Cut, Part, is_prose

_FRONT_SHARE = 0.3  # of the book, within which its first chapter must begin
_LONGEST_ENTRY = 200  # characters, in a list
_MOST_RESTARTS = 100  # of the numbering before the story, which keeps the search linear
_MOST_SUBSECTIONS = 50  # of a preface


def front_matter(parts: Sequence[Part], evidence: StoryEvidence) -> tuple[list[Cut], int]:
    """Find the front matter.

    Returns:
        What to leave out, and the index of the first part that lies past the book's front edge.
    """
    opening = _first_chapter(parts, evidence)
    if opening is None:
        return _before_the_story(parts, evidence)
    return _before_first_chapter(parts[:opening], parts[opening], evidence), opening


def list_entries(part: Part, longest_entry: int = 0) -> list[int]:
    """Find a list's heading and entries, which end at prose that is longer than an entry."""
    texts = part.paragraphs.items()
    prose = next((at for at, text in texts if len(text) > longest_entry and is_prose(text)), None)
    if prose is None:
        return part.places
    entries = [at for at in part.places if at < prose]
    return entries if any(at in part.paragraphs for at in entries) else []


def _first_chapter(parts: Sequence[Part], evidence: StoryEvidence) -> int | None:
    """Find the part at which numbered chapters begin, past any contents and preface."""
    opening, prose, restarts = None, 0.0, 0
    for index, part in enumerate(parts):
        if evidence.is_first(part):
            restarts += 1
            if opening is None or _is_false_start(parts, opening, index, evidence):
                opening = index
            elif parts[opening].offset < part.offset:
                break
        elif part.kind is Kind.NUMBERED and opening is None and evidence.is_surely_story(part):
            return index  # a later volume, which goes on counting
        elif part.kind not in MATTER:
            prose += len(part.text) * part.prose_share
        if prose > _FRONT_SHARE * evidence.length or restarts > _MOST_RESTARTS:
            break
    return opening


def _is_false_start(
    parts: Sequence[Part], start: int, restart: int, evidence: StoryEvidence
) -> bool:
    """Tell whether the story begins only where its numbering starts again."""
    if evidence.is_surely_story(parts[start]):
        return False
    language = evidence.language
    series = [part for part in parts[start:restart] if part.kind is Kind.NUMBERED]
    restarts_by_name = headings.is_named_division(parts[restart].heading.text, language)

    # "Book 1" may have a preface or a motto of its own, before "Chapter 1".
    if all(map(evidence.is_first, series)):
        between = [part for part in parts[start:restart] if part.paragraphs]
        longest = evidence.longest_epigraph / 3
        is_slight = all(part.kind in MATTER or len(part.text) < longest for part in between)
        is_prologue = any(headings.is_frame(part.heading.text, language) for part in series)
        return bool(between) and is_slight and restarts_by_name and not is_prologue

    # A table of contents has the chapters' headings, with little under each.
    gap = median(after.offset - part.offset for part, after in pairwise([*series, parts[restart]]))
    chapters = sum(part.kind is Kind.NUMBERED for part in parts[restart:])
    is_listed = gap < _LONGEST_ENTRY or any(part.kind is Kind.LIST for part in parts[:start])
    if is_listed and 5 * gap < (evidence.length - parts[restart].offset) / chapters:
        return True

    # A preface may have parts I, II and III.
    if not start or parts[start - 1].kind not in (Kind.PREFACE, Kind.INTRODUCTION):
        return False
    is_bare = not headings.is_named_division(parts[start].heading.text, language)
    is_own = is_bare and (restarts_by_name or not parts[start - 1].paragraphs)
    return is_own and not any(map(evidence.is_surely_story, series))


def _before_first_chapter(parts: Sequence[Part], first: Part, evidence: StoryEvidence) -> list[Cut]:
    """Leave out all that comes before the first chapter, unless it may be a prologue."""
    cuts = []
    preface = None  # while later headings may be its own
    for part in parts:
        is_short = len(part.text) * part.prose_share <= evidence.longest_epigraph
        if part.kind is Kind.LIST or (part.kind is Kind.NUMBERED and not preface):
            has_prologue = not is_short and evidence.may_be_chapter(part)
            entries = list_entries(part, _LONGEST_ENTRY) if has_prologue else part.places
            cuts.append(Cut(entries, Reason.APPARATUS))
            preface = None
        elif evidence.looks_the_part(part):
            cuts.append(part.cut(Reason.FRONT))
            preface = part
        elif preface and _is_subsection(part, preface, evidence):
            cuts.append(Cut(part.places, Reason.APPARATUS))
        elif _is_like_a_chapter(part, first, evidence):
            preface = None
        elif not part.is_mostly_prose or (is_short and not evidence.reads_as_story(part)):
            cuts.append(Cut(part.places, Reason.FRONT))
        else:
            preface = None
    return cuts


def _is_like_a_chapter(part: Part, first: Part, evidence: StoryEvidence) -> bool:
    """Tell whether a part is some plain prose, under a heading that is marked as the chapters'."""
    is_peer = part.heading.reason is Reason.HEADING and part.heading.level == first.heading.level
    is_long = len(part.text) > evidence.longest_epigraph / 3
    return is_peer and is_long and evidence.is_plain_prose(part, times=1)


def _is_subsection(part: Part, preface: Part, evidence: StoryEvidence) -> bool:
    if part.kind is Kind.NUMBERED:
        return True
    is_peer = part.heading.reason is Reason.HEADING and not part.is_below(preface)
    return bool(part.heading.text) and not is_peer and not evidence.reads_as_story(part)


def _before_the_story(parts: Sequence[Part], evidence: StoryEvidence) -> tuple[list[Cut], int]:
    """Find the front matter of a book with no first chapter, until some story has been kept."""
    cuts: list[Cut] = []
    kept = 0  # characters
    subsections_end = 0  # the index of the part after the last preface's own
    for index, part in enumerate(parts):
        if kept > evidence.longest_epigraph:
            return cuts, index
        if part.kind is Kind.LIST:
            cuts.append(Cut(list_entries(part), Reason.APPARATUS))
        elif evidence.looks_the_part(part):
            cuts.append(part.cut(Reason.FRONT))
            subsections_end = _next_peer(parts, index, evidence)
        elif index < subsections_end and not evidence.reads_as_story(part):
            cuts.append(Cut(part.places, Reason.APPARATUS))
        elif not kept and _is_title_page(parts[index : index + 2], evidence):
            cuts.append(Cut(part.places, Reason.FRONT))
        else:
            kept += len(part.text)
    return cuts, len(parts)


def _next_peer(parts: Sequence[Part], index: int, evidence: StoryEvidence) -> int:
    """Find the next heading of a preface's own rank, if it comes early. Otherwise give 0."""
    for later in range(index + 1, min(index + _MOST_SUBSECTIONS, len(parts))):
        if not parts[later].is_below(parts[index]):
            return later if parts[later].offset < _FRONT_SHARE * evidence.length else 0
    return 0


def _is_title_page(parts: Sequence[Part], evidence: StoryEvidence) -> bool:
    """Tell whether the first of two parts has no prose, and heads none either."""
    part, *following = parts
    if not part.paragraphs:
        return any(not each.prose_share for each in following)
    is_early = part.offset + len(part.text) < _FRONT_SHARE * evidence.length
    return is_early and not part.prose_share and len(part.text) < 10 * _LONGEST_ENTRY
