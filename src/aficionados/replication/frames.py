"""Selecting from the tables of findings, any of which may be empty."""

from collections.abc import Iterator
from typing import Any

import pandas as pd


def where(table: pd.DataFrame, **values: object) -> pd.DataFrame:
    for column, value in values.items():
        table = table if table.empty else table[table[column] == value]
    return table


def first(table: pd.DataFrame, **values: object) -> Any:
    """The first row with these values as a named tuple, or None."""
    return next(where(table, **values).itertuples(index=False), None)


def groups(table: pd.DataFrame, *columns: str) -> Iterator[tuple[dict[str, Any], pd.DataFrame]]:
    """Each set of values that the columns take, in order of appearance, with its rows."""
    for values, rows in () if table.empty else table.groupby(list(columns), sort=False):
        yield dict(zip(columns, values, strict=True)), rows


def distinct(table: pd.DataFrame, column: str) -> list[Any]:
    return [] if table.empty else list(dict.fromkeys(table[column]))
