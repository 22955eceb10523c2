"""Selects rows from data frames, any of which may be empty and have no columns."""

from collections.abc import Iterator
from typing import Any

import pandas as pd


def where(table: pd.DataFrame, **values: object) -> pd.DataFrame:
    """Return the rows in which the named columns have the given values."""
    for column, value in values.items():
        table = table if table.empty else table[table[column] == value]
    return table


def first(table: pd.DataFrame, **values: object) -> Any:
    """Return the first row with the given values as a named tuple, or None."""
    return next(where(table, **values).itertuples(index=False), None)


def groups(table: pd.DataFrame, *columns: str) -> Iterator[tuple[dict[str, Any], pd.DataFrame]]:
    """Yield each combination of the columns' values with its rows, in order of appearance."""
    for values, rows in () if table.empty else table.groupby(list(columns), sort=False):
        yield dict(zip(columns, values, strict=True)), rows


def distinct(table: pd.DataFrame, column: str) -> list[Any]:
    """List a column's distinct values, in order of appearance."""
    return [] if table.empty else list(dict.fromkeys(table[column]))
