"""Laying a user's cast table over what the rules find now, which may have changed since."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import get_close_matches
from unicodedata import normalize

from aficionados.annotate.marking import LISTED_ABOVE
from aficionados.annotate.recasting import MINOR, NOT_A_PERSON, CastEdit, as_label
from aficionados.books.cast_table import CastRow
from aficionados.core.records import Work
from aficionados.plumbing.errors import AficionadosError
from aficionados.plumbing.escaping import as_cell

LEAST_MINOR_MENTIONS = 3  # rarer names would make the table long; the user can add their rows

Found = Counter[tuple[str, str]]  # mentions by wording and label


def found_names(work: Work) -> Found:
    return Counter(
        (sentence.text[mention.start : mention.end], mention.label or MINOR)
        for sentence in work.novel
        for mention in sentence.mentions
        if mention.category != "common"
    )


def merge_rows(found: Found, old: Sequence[CastRow], table: str) -> list[CastRow]:
    """A row for each name that the rules found, with the user's edits. None is ever dropped."""
    by_wording = defaultdict(list)
    for key in found:
        by_wording[_loosely(key[0])].append(key)
    # Who a label means is fixed by its other rows, even if the rules have since changed it.
    targets = {as_label(row.character) for row in old if row.is_edited} - {MINOR, NOT_A_PERSON}
    characters: dict[tuple[str, str], str] = {}
    remarks: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    chosen = set()
    unmatched = []
    matches = [(row, *_matches(row, by_wording[_loosely(row.name)])) for row in old]
    exact = {key for _, keys, is_exact in matches if is_exact for key in keys}
    for row, keys, is_exact in sorted(matches, key=lambda match: not match[0].is_edited):
        if not is_exact and row.found_as:
            keys = [key for key in keys if key not in exact]  # those have rows of their own
        if not keys and (row.is_edited or row.remarks):
            unmatched.append(row)
        for key in keys:
            remarks[key] |= row.remarks
            if row.is_edited and key in chosen and _differ(characters[key], row.character):
                raise AficionadosError(
                    f"{table} gives {row.name!r} to both {characters[key]!r} and "
                    f"{row.character!r}. Keep one of the two rows."
                )
            if row.is_edited:
                characters[key] = row.character
                chosen.add(key)
            elif as_label(row.character) in targets:
                characters.setdefault(key, row.character)
    listed = {key for _, keys, _ in matches for key in keys}
    renamed = _renamed(found, characters, listed, {label for _, label in chosen})
    rows = [
        CastRow(name, characters.get(key, renamed.get(label, label)), label, count, remarks[key])
        for key, count in found.items()
        for name, label in [key]
    ]
    return _in_order([row for row in rows if _is_shown(row)]) + unmatched


def _loosely(name: str) -> str:
    """A spreadsheet may change a name's case or apostrophe, and we may have escaped it."""
    return normalize("NFC", name).replace("’", "").replace("'", "").casefold()


def _differ(one: str, other: str) -> bool:
    return as_label(one) != as_label(other)


def _matches(row: CastRow, alike: list[tuple[str, str]]) -> tuple[list[tuple[str, str]], bool]:
    """The found names that a row stands for, and whether the rules still say just what it does."""
    same = [key for key in alike if as_cell(key[0]) == as_cell(row.name)] or alike
    exact = [key for key in same if not _differ(key[1], row.found_as)]
    return exact or same, bool(exact)


def _renamed(
    found: Found,
    characters: dict[tuple[str, str], str],
    listed: set[tuple[str, str]],
    edited: set[str],
) -> dict[str, str]:
    """Where all of a character's rows name one other label, its new wordings follow them.

    Edited rows must hold most of its mentions, or else they are a split whose other rows are gone.
    """
    choices: dict[str, set[str]] = defaultdict(set)
    balance: Counter[str] = Counter()
    for key, count in found.items():
        label = key[1]
        balance[label] += count if key in listed else -count
        if key in listed:
            choices[label].add(as_label(characters.get(key, label)))
    return {
        label: new.pop()
        for label, new in choices.items()
        if label != MINOR and len(new) == 1 and (balance[label] > 0 or label not in edited)
    }


def _is_shown(row: CastRow) -> bool:
    is_rare = row.found_as == MINOR and row.mentions < LEAST_MINOR_MENTIONS
    return not is_rare or row.is_edited or bool(row.remarks)


def _in_order(rows: list[CastRow]) -> list[CastRow]:
    totals: Counter[str] = Counter()
    for row in rows:
        totals[as_label(row.character)] += row.mentions

    def place(row: CastRow) -> tuple[bool, int, str, int, str]:
        label = as_label(row.character)
        return label in (MINOR, NOT_A_PERSON), -totals[label], label, -row.mentions, row.name

    return sorted(rows, key=place)


def edits_in(rows: Sequence[CastRow]) -> tuple[CastEdit, ...]:
    return tuple(
        CastEdit(row.name, as_label(row.found_as) if row.mentions else "", as_label(row.character))
        for row in rows
        if row.is_edited and row.name and as_label(row.character)
    )


def with_counts(rows: Sequence[CastRow], corrected: Found) -> list[CastRow]:
    """Count the mentions of the names that the user added."""
    return [
        row if row.mentions else replace(row, mentions=corrected[row.name, as_label(row.character)])
        for row in rows
    ]


def problems(rows: Sequence[CastRow], old: Sequence[CastRow], corrected: Found) -> Iterator[str]:
    """Each edit that did not do what the user will have expected."""
    present = {name for name, _ in corrected}
    cast = {label for _, label in corrected} - {MINOR}
    found_labels = {as_label(row.found_as) for row in rows if row.mentions}
    edited = [row for row in rows if row.is_edited]
    too_rare = set()
    for row in edited:
        label = as_label(row.character)
        cannot = f"the edit of {row.name!r} cannot apply"
        if not label:
            yield f"{cannot}: it has no character. Write a label, '{MINOR}' or 'not a person'."
        elif not row.mentions and row.name not in present:
            yield f"{cannot}: the story has no such name of a person. The row is kept."
        elif not row.mentions and not any(corrected[row.name, to] for to in (label, MINOR)):
            yield f"{cannot}: the rules no longer give that name to {row.found_as!r}."
        elif label not in {*cast, MINOR, NOT_A_PERSON}:
            too_rare.add(label)
    remaining = {as_label(row.character) for row in rows} & {as_label(r.found_as) for r in edited}
    for label in sorted((too_rare | (remaining & found_labels)) - {*cast, MINOR, NOT_A_PERSON, ""}):
        choices = [*sorted(cast), MINOR, NOT_A_PERSON]
        nearest = get_close_matches(label, choices, n=1) if label in too_rare else []
        yield (
            f"{label!r} cannot join the cast, as it has no more than {LISTED_ABOVE} mentions. "
            "It counts as minor." + "".join(f" Did you mean {each!r}?" for each in nearest)
        )
    for row in rows:
        label = as_label(row.name)
        if label in cast - found_labels and as_label(row.character) in cast - {label}:
            yield (
                f"{label!r} is a new character. If you meant the one called {row.name!r}, "
                f"write {row.character!r}."
            )
    listed = {_loosely(row.name) for row in old}
    missing = [r.name for r in rows if _loosely(r.name) not in listed and r.found_as != MINOR]
    if old and missing:
        yield (
            f"rows were added for {len(missing):,} of the cast's names, such as {missing[0]!r}. "
            "Deleting a row changes nothing: write 'not a person' in it."
        )
