"""Finding the front and back matter that no markup declares.

Doubt keeps the text. A section is left out only if it lies at an edge of the book and looks the
part. In mid-story, a heading takes nothing with it but paragraphs that are plainly notes or the
entries of a list.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from statistics import median

from aficionados.text import headings
from aficionados.text.blocks import Block, Reason
from aficionados.text.headings import Kind
from aficionados.text.parts import Evidence, Part, divide, is_note, is_prose
from aficionados.text.wording import is_imprint

_MATTER = (Kind.LIST, Kind.PREFACE, Kind.INTRODUCTION, Kind.APPENDIX, Kind.NOTES)
_UNMISTAKABLE = (Kind.PREFACE, Kind.APPENDIX)
# Less prose than this before "Chapter 1" is a dedication or an epigraph; more is a prologue.
_LONGEST_EPIGRAPH = 1500  # characters
_LONGEST_ENTRY = 200  # characters, in a list
_LONGEST_ARGUMENT = 12  # paragraphs
_LONGEST_NOTE = 3  # paragraphs
_FRONT_SHARE = 0.3  # of the book, within which its first chapter must begin
_BACK_SHARE = 0.5  # of the book, before which nothing is back matter


def without_matter(blocks: Sequence[Block], language: str) -> list[Block]:
    """Give a reason to each block of front matter, back matter, lists and sections of notes."""
    book = _Book(blocks, language)
    opening = book.first_chapter()
    story_start = book.drop_front(opening)
    story_stop = book.drop_back(story_start, book.drop_after_the_end(story_start))
    for index in range(story_start, story_stop):
        book.drop_within_story(index)
    return book.blocks


class _Book:
    """A book's blocks, which the methods leave out one kind at a time."""

    def __init__(self, blocks: Sequence[Block], language: str) -> None:
        self.blocks, self.language = list(blocks), language
        self.parts = divide(blocks, language)
        self.evidence = Evidence(self.parts, language)
        self.allowance = min(_LONGEST_EPIGRAPH, self.evidence.length // 10)

    def drop(self, places: Iterable[int], reason: Reason) -> None:
        for at in places:
            self.blocks[at] = self.blocks[at]._replace(reason=reason)

    def looks_the_part(self, part: Part) -> bool:
        """Tell whether a part is the front or back matter that its heading says it is."""
        evidence = self.evidence
        if part.kind not in _MATTER or 2 * len(part.text) > evidence.length:
            return False
        if part.kind is Kind.NOTES and part.notes >= len(part.paragraphs):
            return True
        is_like_a_chapter = 2 * len(part.text) >= evidence.usual_length
        if part.heading.text and evidence.has_numbered_chapters:
            # With no number, it stands outside the series of chapters.
            return part.kind in _UNMISTAKABLE or not evidence.is_surely_story(part)
        return (
            part.kind in _UNMISTAKABLE and not is_like_a_chapter
        ) or not evidence.reads_as_story(part)

    def first_chapter(self) -> int | None:
        """Find the part at which numbered chapters begin, past any contents and preface."""
        opening, prose = None, 0.0
        for index, part in enumerate(self.parts):
            if part.kind is Kind.NUMBERED and headings.is_first(part.heading.text, self.language):
                if opening is None or self._is_false_start(opening, index):
                    opening = index
                elif self.parts[opening].offset < part.offset:
                    break
            elif part.kind not in _MATTER:
                prose += len(part.text) * part.prose_share
                if prose > _FRONT_SHARE * self.evidence.length:
                    break
        return opening

    def _is_false_start(self, start: int, restart: int) -> bool:
        """Tell whether the story begins only where its numbering starts again.

        What comes between may be a table of contents, the numbered parts of a preface, or the
        preface or motto of "Book 1".
        """
        parts, evidence, language = self.parts, self.evidence, self.language
        series = [part for part in parts[start:restart] if part.kind is Kind.NUMBERED]
        if evidence.is_surely_story(parts[start]):
            return False
        first, again = parts[start].heading.text, parts[restart].heading.text
        above = parts[start - 1] if start else None
        restarts_by_name = headings.is_named_division(again, language)
        if all(headings.is_first(part.heading.text, language) for part in series):
            between = [part for part in parts[start:restart] if part.paragraphs]
            is_slight = all(p.kind in _MATTER or len(p.text) < self.allowance / 3 for p in between)
            is_frame = any(headings.is_frame(part.heading.text, language) for part in series)
            return bool(between) and is_slight and restarts_by_name and not is_frame
        gaps = [after.offset - part.offset for part, after in pairwise([*series, parts[restart]])]
        later = sum(part.kind is Kind.NUMBERED for part in parts[restart:])
        if 5 * median(gaps) < (evidence.length - parts[restart].offset) / later:
            return True
        if not above or above.kind not in (Kind.PREFACE, Kind.INTRODUCTION):
            return False
        is_own = restarts_by_name or not above.paragraphs
        return is_own and not headings.is_named_division(first, language)

    def drop_front(self, opening: int | None) -> int:
        """Leave out the front matter, and return the index of the part at which to stop looking."""
        kept: list[Part] = []
        kept_length = 0
        preface = None  # while later headings may be its own
        stop = len(self.parts) if opening is None else opening
        for index, part in enumerate(self.parts[:stop]):
            if opening is None and kept_length > self.allowance:
                return index
            is_entry = opening is not None and part.kind is Kind.NUMBERED and not preface
            if part.kind is Kind.LIST or is_entry:
                self._drop_entries(part, is_before_story=opening is not None)
                preface = None
            elif self.looks_the_part(part):
                self.drop(part.places, Reason.APPARATUS if part.heading.text else Reason.FRONT)
                preface = part
            elif preface and self._belongs_to(preface, index, opening):
                self.drop(part.places, Reason.APPARATUS)
            elif self._is_title_page(index, opening, has_begun=bool(kept)):
                self.drop(part.places, Reason.FRONT)
            elif part.paragraphs:
                kept.append(part)
                kept_length += len(part.text)
                preface = None
        # A little prose before the first chapter is a dedication, an epigraph or a blurb.
        for part in kept if opening is not None else ():
            is_short = len(part.text) * part.prose_share <= self.allowance
            if is_short and not self.evidence.reads_as_story(part):
                self.drop(part.places, Reason.FRONT)
        return stop

    def _belongs_to(self, matter: Part, index: int, opening: int | None) -> bool:
        """Tell whether a part before the story is a subsection of the preface above it."""
        part = self.parts[index]
        if opening is None:
            peer = next(
                (each for each in self.parts[index : index + 50] if not each.is_below(matter)), None
            )
            is_closed = peer and peer.offset < _FRONT_SHARE * self.evidence.length
            return (
                bool(is_closed) and part.is_below(matter) and not self.evidence.reads_as_story(part)
            )
        if part.kind is Kind.NUMBERED:
            return True
        is_peer = part.heading.reason is Reason.HEADING and not part.is_below(matter)
        return bool(part.heading.text) and not is_peer and not self.evidence.reads_as_story(part)

    def _is_title_page(self, index: int, opening: int | None, has_begun: bool) -> bool:
        part = self.parts[index]
        if opening is not None:
            return part.prose_share < 0.4
        if not part.paragraphs:  # a line of the contents, unless it heads what follows
            return not any(
                each.prose_share for each in self.parts[index + 1 : index + 2]
            ) and index + 1 < len(self.parts)
        is_early = part.offset + len(part.text) < _FRONT_SHARE * self.evidence.length
        return (
            is_early
            and not has_begun
            and not part.prose_share
            and len(part.text) < _LONGEST_EPIGRAPH
        )

    def _drop_entries(self, part: Part, is_before_story: bool) -> None:
        """Leave out a list, up to any prose that follows it with no heading.

        Args:
            part: The list and its heading.
            is_before_story: Whether the first chapter is still to come. An entry may then be a
                sentence, since only a prologue could be lost.
        """
        longest_entry = _LONGEST_ENTRY if is_before_story else 0
        prose = [
            at
            for at, text in part.paragraphs.items()
            if len(text) > longest_entry and is_prose(text)
        ]
        is_long = sum(len(part.paragraphs[at]) for at in prose) > self.allowance
        if is_before_story and not (is_long and self.evidence.may_be_chapter(part)):
            prose = []
        entries = [at for at in part.places if not prose or at < prose[0]]
        if not prose or entries[-1] in part.paragraphs:
            self.drop(entries, Reason.APPARATUS)

    def _is_late(self, part: Part) -> bool:
        return part.offset >= _BACK_SHARE * self.evidence.length - len(self.parts)

    def drop_after_the_end(self, story_start: int) -> int:
        """Leave out what follows "The End", unless the story goes on. Return where it stops."""
        parts, evidence = self.parts, self.evidence
        ends = [at for at in range(story_start, len(parts)) if parts[at].kind is Kind.END]
        if not ends or not self._is_late(parts[ends[-1]]):
            return len(parts)
        stop = ends[-1]
        has_paused = False  # whether anything but story has come since "The End"
        for index, part in enumerate(parts[stop:], stop):
            if self._is_epilogue(part) or (
                not has_paused and evidence.may_be_chapter(part) and not self.looks_the_part(part)
            ):
                stop = index + 1
            elif part.paragraphs:
                has_paused = True
        for part in parts[stop:]:
            self.drop(part.places, Reason.BACK)
        return stop

    def _is_epilogue(self, part: Part) -> bool:
        """Tell whether a numbered part near the end goes on with the story."""
        if part.kind is not Kind.NUMBERED or not part.prose_share:
            return False
        return headings.is_frame(part.heading.text, self.language) or self.evidence.may_be_chapter(
            part
        )

    def drop_back(self, story_start: int, stop: int) -> int:
        """Leave out the back matter, working from the end. Return where the story stops."""
        subsections = self._subsections_of_back_matter(stop)
        for index in reversed(range(story_start, stop)):
            part = self.parts[index]
            if not self._is_late(part):
                break
            if self._is_back_matter(part):
                for each in self.parts[index:stop]:
                    self.drop(each.places, Reason.APPARATUS if each.heading.text else Reason.BACK)
                stop = index
            elif index in subsections:
                continue
            elif part.kind is Kind.NUMBERED or self.evidence.may_be_chapter(part):
                break
            elif index + 1 == stop and self._is_advertisement(part):
                self.drop(part.places, Reason.BACK)
                stop = index
        for at, text in reversed(self.parts[stop - 1].paragraphs.items()) if stop else ():
            if not is_imprint(text, self.language) or text[0] == "[":
                break
            self.drop([at], Reason.BACK)
        return stop

    def _is_back_matter(self, part: Part) -> bool:
        """Tell a late part that looks the part. An "Introduction" there is likelier a chapter."""
        is_misplaced = headings.matter_kind(part.heading.text, self.language) is Kind.INTRODUCTION
        return self.looks_the_part(part) and (
            not is_misplaced or self.evidence.is_about_books(part)
        )

    def _subsections_of_back_matter(self, stop: int) -> set[int]:
        """Find the parts that are ranked below a late "Notes", or that number its chapters anew."""
        found, matter, is_renumbered = set(), None, False
        for index, part in enumerate(self.parts[:stop]):
            if part.kind in _MATTER and self._is_late(part):
                matter, is_renumbered = part, False
            elif matter:
                if part.kind is Kind.NUMBERED and headings.is_first(
                    part.heading.text, self.language
                ):
                    is_renumbered = True
                is_own = is_renumbered if part.kind is Kind.NUMBERED else part.is_below(matter)
                if (
                    is_own
                    and not self._is_epilogue(part)
                    and not self.evidence.reads_as_story(part)
                ):
                    found.add(index)
        return found

    def _is_advertisement(self, part: Part) -> bool:
        """Tell whether the last part is a publisher's page, under a heading of its own."""
        if part.kind is not Kind.TITLE or not self.evidence.has_numbered_chapters:
            return False
        is_marked = part.heading.reason is Reason.HEADING
        return self.evidence.is_about_books(part) and (is_marked or part.prose_share < 0.4)

    def drop_within_story(self, index: int) -> None:
        """Leave out the notes, entries or summary that a part's heading announces."""
        part = self.parts[index]
        if part.kind is Kind.LIST and part.prose_share < 0.4:
            self._drop_entries(part, is_before_story=False)
        elif part.kind is Kind.NOTES:
            places, last = list(part.paragraphs), -1
            for number, at in enumerate(places):
                if is_note(part.paragraphs[at]) and number - last <= (
                    1 if last < 0 else _LONGEST_NOTE
                ):
                    last = number
            self.drop(places[: last + 1], Reason.NOTE)
        elif part.kind is Kind.ARGUMENT:
            # The summary before a canto runs to the verse. In prose, "The Argument" is a title.
            following = [
                each for p in self.parts[index : index + 3] for each in p.paragraphs.items()
            ]
            texts = [text for _, text in following[:_LONGEST_ARGUMENT]]
            verse = next((number for number, text in enumerate(texts) if _is_verse(text)), 0)
            self.drop((at for at, _ in following[:verse]), Reason.EPIGRAPH)


def _is_verse(text: str) -> bool:
    lines = [line.lstrip(" \t\"'“‘(") for line in text.splitlines()]
    return len(lines) > 1 and not any(line[:1].islower() for line in lines)
