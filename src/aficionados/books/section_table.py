"""`sections.csv`, the table in which a user keeps or drops a book's sections and paragraphs."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from aficionados.books.editable import EditableRow, Layout, Remarks, Table, joined_remarks, loosely
from aficionados.books.paragraph_rows import LONGEST_TITLE, find_paragraphs
from aficionados.text import headings
from aficionados.text.blocks import Block, Reason, Section, sections

LAYOUT = Layout(
    file="sections.csv",
    version=1,
    columns=("section", "title", "keep", "words", "found_as", "begins"),
    needed=("section", "keep"),
    verdicts=("keep", "found_as"),
)
STORY = "story"
PARAGRAPH = "paragraph"  # as `found_as`, for a paragraph that the user gave a row of its own
# With the words that spreadsheets in the five languages write for true and false.
_ANSWERS = {
    **dict.fromkeys(
        "yes y keep 1 true oui vrai ja wahr sí si verdadero sim verdadeiro".split(), True
    ),
    **dict.fromkeys("no n drop 0 false non faux nein falsch falso não".split(), False),
}
# These are scraps from inside sentences, which could not be put back in their places.
_NOT_OFFERED = (Reason.MARK, Reason.PAGE, Reason.SPEAKER, Reason.BRACKETED)
_OPENING_WORDS = 8
_MOST_GROWTH, _SPARE_WORDS = 1.5, 100  # past which a section may hold other text than was meant
_NO_FRACTION = re.compile(r"[.,]00?\Z")  # as a spreadsheet may add to a whole number
_NO_SECTION = (
    "no one section of the book has this title and these first words. Delete the row, run again, "
    "and edit the new table. To name one paragraph, fill in only `begins` and `keep`."
)

_Clue = tuple[str, ...]  # a way to know a section, and the cells that it goes by


@dataclass(frozen=True)
class SectionRow:
    """One section of a book, and whether it is kept.

    Attributes:
        number: Its place in the table, from 1.
        section: The section, with the rules' reason for leaving it out.
        begins: Its first words, below any heading.
        keep: Whether it is kept as story.
        remarks: Its cells in the user's own columns.
        is_paragraph: Whether it is one paragraph, which the user named by `begins`.
    """

    number: int
    section: Section
    begins: str
    keep: bool
    remarks: Remarks = ()
    is_paragraph: bool = False

    @property
    def title(self) -> str:
        """The section's heading, shortened."""
        return self.section.title[:LONGEST_TITLE]

    @property
    def words(self) -> int:
        """How many words the section has."""
        return len(self.section.text.split())

    @property
    def is_edited(self) -> bool:
        """Whether the user has overruled the rules."""
        return self.keep != (self.section.reason is None)

    @property
    def verdict(self) -> str:
        """What became of the section and why, in words."""
        if self.is_edited:
            return "kept by the user" if self.keep else Reason.USER
        return self.section.reason or STORY

    def as_row(self) -> EditableRow:
        """Give the row's cells."""
        keep = "yes" if self.keep else "no"
        found_as = PARAGRAPH if self.is_paragraph else self.section.reason or STORY
        cells = (self.number, self.title, keep, self.words, found_as, self.begins)
        return EditableRow(dict(zip(LAYOUT.columns, map(str, cells), strict=True)), self.remarks)


def key_of(row: EditableRow) -> str:
    """Give what the rules said in a row, for the record of what was written."""
    return " ".join(loosely(row.cells[name]) for name in ("title", "begins", "found_as"))


def may_be_edited(row: EditableRow, written: Collection[str]) -> bool:
    """Tell whether a row differs from how the rules left it. `written` holds each `key_of`."""
    was_kept = loosely(row.cells["found_as"]) == STORY
    return _names_paragraph(row) or key_of(row) not in written or _answer(row) != was_kept


def choose_sections(
    blocks: Sequence[Block], table: Table, written: Collection[str]
) -> tuple[list[SectionRow], list[EditableRow]]:
    """Apply the edits in a table of sections to a book, which may have changed since.

    Args:
        blocks: The book's blocks, as the rules judge them.
        table: The user's table.
        written: The `key_of` each row as it was last written.

    Returns:
        A row for each section, and the user's rows of remarks on sections that are gone.

    Raises:
        AficionadosError: An edit cannot be applied. The message names its line.
    """
    rows = _rows(blocks, table)
    index = _index(rows, written)
    deciders: dict[int, EditableRow] = {}
    faults, orphans = [], []
    for old in table.rows:
        is_edit, keep = may_be_edited(old, written), _answer(old)
        found = _find(old, index, written)
        if keep is None:
            faults.append((old.line, f"`keep` is {old.cells['keep']!r}. Write yes or no."))
        elif found is None and is_edit:
            faults.append((old.line, _NO_SECTION))
        elif found is None:
            orphans += [old] if any(old.remarks) else []
        else:
            row = rows[found]
            rows[found] = replace(row, remarks=joined_remarks(row.remarks, old.remarks))
            if is_edit:
                rows[found] = replace(rows[found], keep=keep)
                first = deciders.setdefault(found, old)
                if _answer(first) != keep:
                    fault = f"line {first.line} says the opposite. Keep one of them."
                    faults.append((old.line, fault))
                elif rows[found].is_edited and _has_another_length(old, row):
                    fault = f"this text now has {row.words} words. If the edit still holds"
                    faults.append((old.line, f"{fault}, write that number under `words`."))
    table.refuse(faults)
    return rows, orphans


def choices(rows: Sequence[SectionRow]) -> list[tuple[Section, bool]]:
    """List what the user keeps or drops. A paragraph comes after its section, and overrules it."""
    return [(row.section, row.keep) for row in rows if row.is_edited or row.is_paragraph]


def _rows(blocks: Sequence[Block], table: Table) -> list[SectionRow]:
    """Make the rows as the rules would have them, with one for each paragraph that is named."""
    offered = [each for each in sections(blocks) if _is_offered(each, blocks)]
    named = find_paragraphs(blocks, offered, table, list(filter(_names_paragraph, table.rows)))
    found = []
    for section in offered:
        found.append((section, _opening(section, blocks), False))
        found += [(*named[at], True) for at in section.places if at in named]
    return [
        SectionRow(number, section, begins, section.reason is None, is_paragraph=is_paragraph)
        for number, (section, begins, is_paragraph) in enumerate(found, 1)
    ]


def _names_paragraph(row: EditableRow) -> bool:
    """Tell whether a row is about one paragraph. A user adds it with `begins` and `keep` alone."""
    is_bare = not any(row.cells[name] for name in ("section", "title", "found_as"))
    return is_bare or loosely(row.cells["found_as"]) == PARAGRAPH


def _has_another_length(old: EditableRow, row: SectionRow) -> bool:
    """Tell whether an edit would cover much more or much less text than when it was made."""
    written = loosely(_NO_FRACTION.sub("", old.cells["words"]))
    if not written.isdecimal():
        return False
    fewer, more = sorted((float(written), row.words))
    return more > _MOST_GROWTH * fewer + _SPARE_WORDS


def _answer(row: EditableRow) -> bool | None:
    return _ANSWERS.get(loosely(row.cells["keep"]))


def _is_offered(section: Section, blocks: Sequence[Block]) -> bool:
    """Tell whether a section gets a row. A heading gets one only if it may be a sentence."""
    if section.reason is Reason.HEADING:
        texts = (blocks[at].text for at in section.places)
        return any(
            headings.is_finished(text) and headings.lower_share(text) > 0.5 for text in texts
        )
    return section.reason not in _NOT_OFFERED and bool(section.text.strip())


def _opening(section: Section, blocks: Sequence[Block]) -> str:
    below_heading = (blocks[at].text for at in section.places if not blocks[at].level)
    return " ".join(
        next(below_heading, section.text).split(maxsplit=_OPENING_WORDS)[:_OPENING_WORDS]
    )


def _clues(row: EditableRow) -> list[_Clue]:
    """List the ways to know a row's section, from the surest to the least sure."""
    title, begins, found_as = key_of(row).split(" ")
    if _names_paragraph(row):
        return [(PARAGRAPH, begins)]
    number = loosely(row.cells["section"].replace(",", ".").partition(".")[0])
    clues = [
        ("all", title, begins, found_as, number),
        ("text", title, begins, found_as),
        ("words", title, begins),
    ]
    if begins:
        clues.append(("begins", begins, found_as))
    if title:
        clues += [("title", title, found_as), ("revised", title, found_as)]
    return [*clues, ("number", number)]


def _index(rows: Sequence[SectionRow], written: Collection[str]) -> dict[_Clue, list[int]]:
    """List the rows that each clue fits.

    A section whose first words were known already is no revision of another that had its title.
    The title has moved, as when chapters are renumbered.
    """
    known_openings = {key.split(" ")[1] for key in written}
    index = defaultdict(list)
    for at, row in enumerate(rows):
        for clue in _clues(row.as_row()):
            if clue[0] != "revised" or loosely(row.begins) not in known_openings:
                index[clue].append(at)
    return index


def _find(row: EditableRow, index: dict[_Clue, list[int]], written: Collection[str]) -> int | None:
    """Find the one section that a user's row stands for."""
    clues = _clues(row)
    if row.cells["begins"]:
        # First words that the user typed are meant. Those that we wrote may have been revised.
        ruled_out = ("title",) if key_of(row) in written else ("title", "revised")
        clues = [clue for clue in clues if clue[0] not in ruled_out]
    # Numbers shift when a book changes, so one counts alone only in a row that has nothing else.
    is_described = bool(row.cells["title"] or row.cells["begins"])
    matches = (index.get(clue, []) for clue in clues if (clue[0] != "number") == is_described)
    return next((places[0] for places in matches if len(places) == 1), None)
