"""Read Yang and Anderson's tables, giving each character's name one spelling."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from aficionados.plumbing.errors import unknown
from aficionados.plumbing.files import read_text
from aficionados.plumbing.sheets import read_sheet

Spellings = Mapping[str, str]

_WORDS = {"gender": "gender", "rank": "rank", "marital_status": "maritalstatus"}
_NUMBERS = {
    "age": "age",
    "estimated_age": "estage",
    "start_income": "startincome",
    "end_income": "endincome",
}


def read_pair_counts(path: Path, names: Spellings) -> list[dict[str, Any]]:
    """Read how often critics pair each two characters, in both orders and with zeros."""
    rows = (row for _, row in read_sheet(path, ["character", "character2", "count"]))
    return [
        {
            "character": spelt(row["character"], names),
            "partner": spelt(row["character2"], names),
            "count": int(row["count"]),
        }
        for row in rows
        if row["character"] != row["character2"]
    ]


def read_roles(path: Path, names: Spellings) -> dict[str, list[str]]:
    """Read each character's roles, such as heroine or rival."""
    return _gathered([(spelt(name, names), role) for name, _, role in _headless(path)])


def read_aliases(path: Path, names: Spellings) -> dict[str, list[str]]:
    """Read each character's aliases, leaving out people whom the pair counts lack."""
    rows = _headless(path)
    return _gathered([(names[name], alias) for _, alias, name in rows if name in names])


def read_social_facts(path: Path, names: Spellings) -> dict[str, dict[str, Any]]:
    """Read each character's age, rank and income, leaving out people whom the pair counts lack."""
    return {
        names[row["name"]]: {ours: row[theirs] or None for ours, theirs in _WORDS.items()}
        | {ours: int(row[theirs]) if row[theirs] else None for ours, theirs in _NUMBERS.items()}
        for _, row in read_sheet(path, ["name", *_WORDS.values(), *_NUMBERS.values()])
        if row["name"] in names
    }


def spelt(name: str, names: Spellings) -> str:
    """Give the one spelling of a character's name, or refuse a name that is not known."""
    if name not in names:
        raise unknown("character of AustenAlike", name, names)
    return names[name]


def _headless(path: Path) -> list[list[str]]:
    lines = filter(str.strip, read_text(path).splitlines())
    return [[cell.strip() for cell in line.split("\t")] for line in lines]


def _gathered(pairs: list[tuple[str, str]]) -> dict[str, list[str]]:
    found = defaultdict(list)
    for name, value in dict.fromkeys(pairs):
        found[name].append(value)
    return dict(found)
