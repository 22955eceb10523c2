"""Laying a user's cast table over what the rules find now, which may have changed since."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from difflib import get_close_matches
from typing import NamedTuple

from aficionados.annotate.marking import LISTED_ABOVE
from aficionados.annotate.recasting import MINOR, NOT_A_PERSON, CastEdit, as_label
from aficionados.books.cast_table import CastRow, cast_rows
from aficionados.books.editable import Remarks, Table, joined_remarks, loosely
from aficionados.core.records import Work
from aficionados.plumbing.escaping import as_cell
from aficionados.plumbing.progress import notice

LEAST_MINOR_MENTIONS = 3  # rarer names would make the table long; the user can add their rows


class LabelledName(NamedTuple):
    """One wording of a name, with the label that it was given."""

    wording: str
    label: str


def correct_cast(
    work: Work,
    table: Table,
    written: Collection[str],
    annotate: Callable[[tuple[CastEdit, ...]], Work],
) -> tuple[Work, list[CastRow]]:
    """Apply the edits in a cast table.

    Args:
        work: The book as the rules annotate it.
        table: The user's table.
        written: See `cast_table.cast_rows`.
        annotate: Annotates the book again, with some edits.

    Returns:
        The corrected book, and the rows of its new table.

    Raises:
        AficionadosError: An edit cannot be applied. The message names its line.
    """
    old = cast_rows(table, written)
    rows = _merge_rows(found_names(work), old, table)
    edits = tuple(
        CastEdit(row.name, as_label(row.found_as) if row.mentions else "", as_label(row.character))
        for row in rows
        if row.is_edited and row.name and as_label(row.character)
    )
    if edits:
        notice(f"{table.path}: applying the edits in {len(edits):,} of its rows.")
        work = annotate(edits)
    corrected = found_names(work)
    table.refuse(_faults(rows, old, corrected))
    for surprise in _surprises(rows, old, corrected):
        notice(f"{table.path}: {surprise}")
    return work, [_counted(row, corrected) for row in rows]


def found_names(work: Work) -> Counter[LabelledName]:
    """Count the story's mentions of people, by wording and label."""
    return Counter(
        LabelledName(sentence.text[mention.start : mention.end], mention.label or MINOR)
        for sentence in work.novel
        for mention in sentence.mentions
        if mention.category != "common"
    )


def _merge_rows(
    found: Counter[LabelledName], old: Sequence[CastRow], table: Table
) -> list[CastRow]:
    """Make a row for each name that the rules found, with the user's edits and remarks."""
    by_wording = defaultdict(list)
    for name in found:
        by_wording[loosely(name.wording)].append(name)
    matches = [(row, *_matches(row, by_wording[loosely(row.name)])) for row in old]
    exact = {name for _, names, is_exact in matches if is_exact for name in names}
    # Who a label means is fixed by its other rows, even if the rules have since changed it.
    targets = {as_label(row.character) for row in old if row.is_edited} - {MINOR, NOT_A_PERSON}
    deciders: dict[LabelledName, CastRow] = {}
    remarks: dict[LabelledName, Remarks] = defaultdict(tuple)
    unmatched = []
    for row, names, is_exact in sorted(matches, key=lambda match: not match[0].is_edited):
        if not is_exact and row.found_as:
            names = [name for name in names if name not in exact]  # those have rows of their own
        if not names and (row.is_edited or any(row.remarks)):
            unmatched.append(row)
        for name in names:
            remarks[name] = joined_remarks(remarks[name], row.remarks)
            if row.is_edited or as_label(row.character) in targets:
                first = deciders.setdefault(name, row)
                if row.is_edited and as_label(first.character) != as_label(row.character):
                    clash = f"line {first.line} gives {row.name!r} to {first.character!r}"
                    table.refuse([(row.line, f"{clash}. Keep one of the two rows.")])
    renamed = _renamed(found, deciders, {name for _, names, _ in matches for name in names})
    rows = []
    for name, count in found.items():
        row = CastRow(
            name.wording, renamed.get(name.label, name.label), name.label, count, remarks[name]
        )
        if decider := deciders.get(name):
            row = replace(row, character=decider.character, line=decider.line)
        is_rare = name.label == MINOR and count < LEAST_MINOR_MENTIONS
        if not is_rare or row.is_edited or any(row.remarks):
            rows.append(row)
    return _in_order(rows) + unmatched


def _matches(row: CastRow, alike: list[LabelledName]) -> tuple[list[LabelledName], bool]:
    """Find the names that a row stands for, and whether the rules still say just what it does."""
    same = [name for name in alike if as_cell(name.wording) == as_cell(row.name)] or alike
    exact = [name for name in same if as_label(name.label) == as_label(row.found_as)]
    return exact or same, bool(exact)


def _renamed(
    found: Counter[LabelledName], deciders: dict[LabelledName, CastRow], listed: set[LabelledName]
) -> dict[str, str]:
    """Find the labels whose rows all name one other label, so that new wordings can follow them.

    The rows must hold most of the character's mentions. Otherwise they are a split, and the
    character's other rows were deleted.
    """
    edited = {name.label for name, row in deciders.items() if row.is_edited}
    choices: dict[str, set[str]] = defaultdict(set)
    balance: Counter[str] = Counter()
    for name, count in found.items():
        balance[name.label] += count if name in listed else -count
        if name in listed:
            choices[name.label].add(
                as_label(deciders[name].character) if name in deciders else name.label
            )
    return {
        label: new.pop()
        for label, new in choices.items()
        if label != MINOR and len(new) == 1 and (balance[label] > 0 or label not in edited)
    }


def _in_order(rows: list[CastRow]) -> list[CastRow]:
    """Sort rows by character, from the most mentioned to the least."""
    totals: Counter[str] = Counter()
    for row in rows:
        totals[as_label(row.character)] += row.mentions

    def place(row: CastRow) -> tuple[bool, int, str, int, str]:
        label = as_label(row.character)
        return label in (MINOR, NOT_A_PERSON), -totals[label], label, -row.mentions, row.name

    return sorted(rows, key=place)


def _counted(row: CastRow, corrected: Counter[LabelledName]) -> CastRow:
    """Count the mentions of a name that the user added."""
    if row.mentions or not row.is_edited:
        return row
    count = corrected[LabelledName(row.name, as_label(row.character))]
    return replace(row, mentions=count, found_as=row.found_as if as_label(row.found_as) else "")


def _faults(
    rows: Sequence[CastRow], old: Sequence[CastRow], corrected: Counter[LabelledName]
) -> Iterator[tuple[int, str]]:
    """Yield the line of each edit that could not be applied, and the reason."""
    present = {name.wording for name in corrected}
    choices = [*sorted({name.label for name in corrected} - {MINOR}), MINOR, NOT_A_PERSON]
    for row in rows:
        label = as_label(row.character)
        if not row.is_edited or not row.line or label == NOT_A_PERSON:
            continue
        if not label:
            yield (
                row.line,
                f"{row.name!r} has no character. Write a label, 'minor' or 'not a person'.",
            )
        elif not row.mentions and row.name not in present:
            yield (
                row.line,
                f"the story has no such name as {row.name!r}, unless in text that is left out. "
                "Correct or delete the row.",
            )
        elif not row.mentions and not any(
            corrected[LabelledName(row.name, to)] for to in (label, MINOR)
        ):
            yield row.line, f"another row decides {row.name!r}. Edit that row, and delete this one."
        elif label not in choices:
            nearest = "".join(f" Did you mean {c!r}?" for c in get_close_matches(label, choices, 1))
            too_rare = (
                f"{label!r} cannot join the cast, as it has no more than {LISTED_ABOVE} mentions"
            )
            yield row.line, f"{too_rare}. Write 'minor', or another character's label.{nearest}"
    # Replace All can turn one row's name into another's, and leave no other trace.
    surplus = Counter(row.key for row in old if not row.is_edited)
    surplus.subtract(row.key for row in rows)
    lines = {row.key: row for row in old if surplus[row.key] > 0 and row.name.islower()}
    for row in lines.values() if _missing(rows, old) else ():
        if as_label(row.name) in choices:
            yield row.line, f"the name {row.name!r} was changed. Put it back, and edit `character`."


def _surprises(
    rows: Sequence[CastRow], old: Sequence[CastRow], corrected: Counter[LabelledName]
) -> Iterator[str]:
    """Yield each effect of the edits that the user may not have meant."""
    cast = {name.label for name in corrected} - {MINOR}
    found_labels = {row.found_as for row in rows if row.mentions}
    remaining = {row.found_as for row in rows if row.mentions and not row.is_edited}
    for label in sorted(remaining - {*cast, MINOR}):
        yield f"{label!r} is left with no more than {LISTED_ABOVE} mentions, and counts as minor."
    for row in rows:
        label = as_label(row.name)
        if label in cast - found_labels and as_label(row.character) in cast - {label}:
            yield (
                f"{label!r} is a new character. If you meant the one called {row.name!r}, "
                f"write {row.character!r}."
            )
    if missing := _missing(rows, old):
        yield (
            f"rows were added for {len(missing):,} of the cast's names, such as {missing[0]!r}. "
            "Deleting a row changes nothing: write 'not a person' in it."
        )


def _missing(rows: Sequence[CastRow], old: Sequence[CastRow]) -> list[str]:
    """List the cast's names that have no row in the user's table."""
    listed = {loosely(row.name) for row in old}
    return [r.name for r in rows if old and loosely(r.name) not in listed and r.found_as != MINOR]
