"""Formats numbers and tables for the report."""

import math
from collections.abc import Iterable, Mapping
from typing import Any

from aficionados.benchmark.metrics import TIE
from aficionados.plumbing.escaping import as_markdown

TEST_TITLES = {
    "doppelganger": "Doppelgänger",
    "quality": "Quality",
    "doppelganger-eltec": "ELTeC Doppelgänger",
}
CATEGORIES = {"common": "nouns", "proper": "names"}
FORMATS = {"median_rank": "g"}


def number(value: float, spec: str = ".2f") -> str:
    """Format a number, never as a negative zero. NaN reads "undefined"."""
    if math.isnan(value):
        return "undefined"
    # A verdict can turn on the sign of a difference, so a small one is not rounded to zero.
    if spec == "+.2f" and TIE < abs(value) < 0.005:
        return format(value, "+.1g")
    return format(value, f"{spec[:-3]}z{spec[-3:]}")


def with_interval(found: Any, spec: str = ".2f") -> str:
    """Format anything with `value`, `low` and `high`, as "0.50 (0.40 to 0.60)"."""
    if found is None:
        return ""
    value, low, high = (number(x, spec) for x in (found.value, found.low, found.high))
    return value if math.isnan(found.low) else f"{value} ({low} to {high})"


def slashed(values: Iterable[float], spec: str = ".2f") -> str:
    """Format numbers with slashes between them, as "0.50 / 0.25"."""
    return " / ".join(number(value, spec) for value in values)


def p_value(p: float) -> str:
    """Format a p-value with two significant digits, or with one below 0.001."""
    return format(p, ".2g" if p >= 0.001 else ".0e")


def table(rows: Iterable[Mapping[str, object]]) -> str:
    """Format rows as a Markdown table, with a column for each key that any row has."""
    rows = list(rows)
    columns = list(dict.fromkeys(column for row in rows for column in row))
    lines = [
        map(as_markdown, columns),
        ["---"] * len(columns),
        *([as_markdown(row.get(column, "")) for column in columns] for row in rows),
    ]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines) if rows else ""
