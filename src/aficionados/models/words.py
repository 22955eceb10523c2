"""The tokeniser of all word-level models, and the hashing that gives each word a column."""

import re
import zlib
from collections.abc import Mapping, Sequence
from unicodedata import normalize

import numpy as np
from scipy.sparse import csr_array

from aficionados.core.context import MASK, Context

# Letters only, so that natural sentences and the 2020 release's bare lines split alike.
WORD = re.compile(r"[^\W\d_]+")
COLUMNS = 2**20
DETERMINERS = frozenset(
    {"the", "a", "an", "his", "her", "my", "your", "their", "our", "its", "this", "no", "every"}
)


def words(text: str) -> list[str]:
    """Split a text into lower-case words, and leave out any masks."""
    return WORD.findall(normalize("NFC", text).replace(MASK, " ").lower())


def sides(context: Context) -> tuple[list[str], list[str]]:
    """Give the words before the span, and those after it."""
    return words(context.text[: context.start]), words(context.text[context.end :])


def neighbours(context: Context, window: int) -> list[str]:
    """Give the words within `window` of the span, on both sides."""
    before, after = sides(context)
    return before[-window:] + after[:window]


def column(feature: str) -> int:
    """Hash a feature to a column, which is the same in every call and every process."""
    return zlib.crc32(feature.encode()) % COLUMNS


def hashed(rows: Sequence[Mapping[str, float]]) -> csr_array:
    """Make a row from each map of features to weights. Features that share a column add up."""
    numbers = np.repeat(np.arange(len(rows)), [len(row) for row in rows])
    columns = np.array([column(feature) for row in rows for feature in row], dtype=int)
    weights = np.array([weight for row in rows for weight in row.values()], dtype=float)
    return csr_array((weights, (numbers, columns)), shape=(len(rows), COLUMNS))
