"""The order in which a person would read files: "2" before "10"."""

import re

from aficionados.text.vocabulary import known_languages, pattern

_ROMAN = re.compile(r"(?<![^\W\d_])[ivxlc]+(?![^\W\d_])")
_ROMAN_VALUES = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100}


def natural_order(name: str) -> tuple[str, str]:
    """Give a sort key in which digits count as numbers."""
    return re.sub(r"\d+", lambda number: number[0].zfill(12), name.lower()), name


def chapter_order(name: str) -> tuple[int, tuple[str, str]]:
    """Give a sort key that reads Roman numerals too, with a prologue first and an epilogue last."""
    is_first, is_last = (
        any(pattern(words, language).match(name) for language in known_languages())
        for words in ("<first_file>", "<last_file>")
    )
    place = -1 if is_first else 1 if is_last else 0
    return place, natural_order(_ROMAN.sub(_in_digits, name.lower()))


def _in_digits(numeral: re.Match[str]) -> str:
    values = [_ROMAN_VALUES[letter] for letter in numeral[0]]
    pairs = zip(values, [*values[1:], 0], strict=True)
    return str(sum(-value if value < following else value for value, following in pairs))
