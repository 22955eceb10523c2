"""Page numbers, running heads and footnotes, in text that was copied from a PDF."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, islice, pairwise
from typing import NamedTuple

from aficionados.text.edits import Edit
from aficionados.text.headings import ROMAN, is_finished, is_numbered, is_title_case

_LINE = re.compile(r"\S(?:[^\n\f]*[^\s])?")
_BARE_NUMBER = re.compile(
    r"[-–—\[(•|~ ]*+(?:(?:page|p\.) ?)?(\d{1,4})(?: ?(?:of|/) ?\d{1,4})?[-–—\])•|~ ]*+", re.I
)
_NUMBER_BESIDE_HEAD = re.compile(r"(\d{1,4})\s.*|.*\s(\d{1,4})")
_FRONT_NUMBER = re.compile(ROMAN)
_NOTE_START = re.compile(r"(\d{1,2}|[*†‡¹²³⁴-⁹])\.? ?[A-Z\"'“‘]")
_NOTE_CALL = re.compile(r"(?:(?<=[^\W\d_]{2})|(?<=\D[.,;:!?”’\"']))(\d{1,2}|[*†‡¹²³⁴-⁹])(?=\s|\Z)")

_LONGEST_HEAD = 80  # characters
_LARGEST_STEP = 2  # between page numbers, as a chapter's first page may have none
_NEIGHBOURS = 3  # numbered lines on each side among which the next page's number is sought
_MOST_HEAD_LINES = 2  # on each side of a page's edge
_MOST_NOTE_LINES = 10
# Pages often end inside a sentence, and chapters never do.
_LEAST_SHARE_IN_SENTENCES = 0.15
_LINES_PER_BLANK = 40  # a text with fewer blank lines does not use them to divide paragraphs


class _Line(NamedTuple):
    """A line that has text, with its offsets."""

    start: int
    end: int
    text: str
    gap: str  # the white space before it


def page_furniture(text: str, language: str = "en") -> list[Edit]:
    """List the edits that take out what the printed page added, and close the gap that it left."""
    lines, done = [], 0
    for found in _LINE.finditer(text):
        lines.append(_Line(*found.span(), found[0], text[done : found.start()]))
        done = found.end()
    furniture = _page_numbers(lines, language) | _heads_inside_sentences(lines)
    # An edge is the index of the line that follows it.
    edges = furniture | {at for at, line in enumerate(lines) if "\f" in line.gap}
    furniture |= _running_heads(lines, edges, furniture, language)
    calls: list[Edit] = []
    for top, bottom in pairwise(sorted({0, *edges, len(lines)})) if edges else ():
        page = [at for at in range(top, bottom) if at not in furniture]
        notes, marks = _footnotes(lines, page)
        furniture.update(notes)
        calls += marks
    return sorted([*_closing_up(lines, furniture, len(text), language), *calls])


def _may_be_head(text: str) -> bool:
    if len(text) > _LONGEST_HEAD or text[0] in "\"'“‘" or text[-1] in ',;:!?"”':
        return False
    return text.isupper() or (is_title_case(text) and (text[0].isupper() or text[0].isdigit()))


def _inside_sentence(lines: list[_Line], at: int) -> bool:
    """Whether a sentence runs over this line, and over any head next to it."""
    reach = _MOST_HEAD_LINES + 1

    def first_text(nearby: list[_Line]) -> str:
        texts = (line.text for line in nearby if not _BARE_NUMBER.fullmatch(line.text))
        return next((text for text in texts if not _may_be_head(text)), "")

    before = first_text(lines[max(at - reach, 0) : at][::-1])
    after = first_text(lines[at + 1 : at + 1 + reach])
    return bool(before) and not is_finished(before) and after[:1].islower()


def _at_form_feed(lines: list[_Line], at: int) -> bool:
    return any("\f" in line.gap for line in lines[at : at + 2])


def _page_numbers(lines: list[_Line], language: str) -> set[int]:
    """Find the lines with a number that counts up through the book, unless it counts chapters."""
    numbers: list[tuple[int, int]] = []
    certain = set()
    for at, (_, _, text, gap) in enumerate(lines):
        if len(text) > _LONGEST_HEAD:
            continue
        if bare := _BARE_NUMBER.fullmatch(text):
            numbers.append((at, int(bare[1])))
            stands_apart = gap.count("\n") > 1 and _inside_sentence(lines, at)
            if stands_apart or _at_form_feed(lines, at) or text.lower().startswith("page"):
                certain.add(at)
        elif _FRONT_NUMBER.fullmatch(text) and (
            _at_form_feed(lines, at) or _inside_sentence(lines, at)
        ):
            certain.add(at)
        elif beside := _NUMBER_BESIDE_HEAD.fullmatch(text):
            is_head = _may_be_head(text) and not is_numbered(text, language)
            if is_head:
                numbers.append((at, int(beside[1] or beside[2])))
    counting = set()
    for place, (at, number) in enumerate(numbers):
        for later, following in numbers[place + 1 : place + 1 + _NEIGHBOURS]:
            if 0 < following - number <= _LARGEST_STEP:
                counting |= {at, later}
    signs = sum(_inside_sentence(lines, at) or _at_form_feed(lines, at) for at in counting)
    if signs < _LEAST_SHARE_IN_SENTENCES * len(counting):
        return certain
    # The last page may have no neighbour, and so may a page between two that have no number.
    bare_numbers = (at for at, _ in numbers if _BARE_NUMBER.fullmatch(lines[at].text))
    return certain | counting | {at for at in bare_numbers if certain and at == len(lines) - 1}


def _heads_inside_sentences(lines: list[_Line]) -> set[int]:
    """Where nothing marks the pages, a running head is a title that keeps breaking sentences."""
    counts = Counter(line.text for line in lines)
    heads = [at for at, each in enumerate(lines) if counts[each.text] > 1]
    heads = [at for at in heads if _may_be_head(lines[at].text) and lines[at].text[-1] != "."]
    breaks = Counter(lines[at].text for at in heads if _inside_sentence(lines, at))
    least = {text: max(2, _LEAST_SHARE_IN_SENTENCES * counts[text]) for text in breaks}
    running = {text for text in breaks if breaks[text] >= least[text]}
    return {at for at in heads if lines[at].text in running}


def _running_heads(
    lines: list[_Line], edges: set[int], furniture: set[int], language: str
) -> set[int]:
    """Find the lines at pages' edges that come again at other edges, or that break a sentence."""

    def wording(at: int) -> str:
        text = lines[at].text
        return text if is_numbered(text, language) else re.sub(r"\d+", "", text).strip()

    def is_short_and_open(text: str) -> bool:
        return len(text) <= _LONGEST_HEAD and text[-1].isalnum()

    def begins_sentence(at: int) -> bool:
        """Tell whether the text after the page's edge needs this line for its beginning."""
        following = (n for n in range(at + 1, min(at + 5, len(lines))) if n not in furniture)
        goes_on = any(lines[n].text[0].islower() for n in islice(following, 1))
        return goes_on and at > 0 and is_finished(lines[at - 1].text)

    everywhere = Counter(map(wording, range(len(lines)))) if edges else Counter()
    found: set[int] = set()
    for _ in range(_MOST_HEAD_LINES):
        taken = furniture | found
        beside = {at + step for at in edges | found for step in (-1, 0)} | {at + 1 for at in taken}
        beside |= {0, len(lines) - 1} if edges else set()
        nearby = [at for at in beside - taken if 0 <= at < len(lines)]
        counts = Counter(map(wording, nearby))
        for at in nearby:
            text, count = lines[at].text, counts[wording(at)]
            # A speaker's name is at the top of a page now and then, but mostly elsewhere.
            keeps_to_edges = count > 1 and 2 * count > everywhere[wording(at)]
            if _may_be_head(text):
                is_head = keeps_to_edges or (_inside_sentence(lines, at) and text[-1] != ".")
            else:
                is_head = keeps_to_edges and 2 * count > len(edges) > 2 and is_short_and_open(text)
                is_head = is_head and not begins_sentence(at)
            if is_head:
                found.add(at)
    return found


def _footnotes(lines: list[_Line], page: list[int]) -> tuple[list[int], list[Edit]]:
    """Find the lines at a page's foot that answer a mark above them, and those marks."""
    for place in range(max(len(page) - _MOST_NOTE_LINES, 1), len(page)):
        if first := _NOTE_START.match(lines[page[place]].text):
            starts = (_NOTE_START.match(lines[at].text) for at in page[place:])
            marks = {start[1] for start in starts if start}
            calls = [
                (call[1], Edit(lines[at].start + call.start(), lines[at].start + call.end()))
                for at in page[:place]
                for call in _NOTE_CALL.finditer(lines[at].text)
                if call[1] in marks
            ]
            if any(mark == first[1] for mark, _ in calls):
                return page[place:], [edit for _, edit in calls]
    return [], []


def _closing_up(
    lines: list[_Line], furniture: set[int], length: int, language: str
) -> Iterator[Edit]:
    """Yield the edits that delete each run of furniture, and join the lines around it."""
    kept = [at for at in range(len(lines)) if at not in furniture]
    gaps = [lines[at].gap for at in kept if at - 1 not in furniture and "\f" not in lines[at].gap]
    has_blank_lines = sum(gap.count("\n") > 1 for gap in gaps) * _LINES_PER_BLANK > len(kept)

    def joint(before: str, after: str) -> str:
        divides = is_finished(before) or _may_be_head(before) or is_numbered(after, language)
        return "\n\n" if has_blank_lines and divides and not after[0].islower() else "\n"

    for is_furniture, group in groupby(range(len(lines)), furniture.__contains__):
        run = list(group)
        first, last = run[0], run[-1]
        if not is_furniture:
            for before, after in pairwise(lines[first : last + 1]):
                if "\f" in after.gap:
                    yield Edit(before.end, after.start, joint(before.text, after.text))
        elif first == 0 or last == len(lines) - 1:
            end = lines[last + 1].start if last + 1 < len(lines) else length
            yield Edit(lines[first].start, end)
        else:
            before, after = lines[first - 1], lines[last + 1]
            yield Edit(before.end, after.start, joint(before.text, after.text))
