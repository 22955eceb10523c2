"""The order in which a person would read files: "2" before "10"."""

import re

_ROMAN = re.compile(r"(?<![a-z])[ivxlc]+(?![a-z])")
_ROMAN_VALUES = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100}
_FIRST = re.compile(r"title|front|contents|preface|foreword|introduction|prologue")
_LAST = re.compile(r"epilogue|afterword|appendix|notes")


def natural_order(name: str) -> tuple[str, str]:
    return re.sub(r"\d+", lambda number: number[0].zfill(12), name.lower()), name


def chapter_order(name: str) -> tuple[int, tuple[str, str]]:
    """As above, with Roman numerals as numbers, a prologue first and an epilogue last."""
    name = name.lower()
    place = -1 if _FIRST.match(name) else 1 if _LAST.match(name) else 0
    return place, natural_order(_ROMAN.sub(_in_digits, name))


def _in_digits(numeral: re.Match[str]) -> str:
    values = [_ROMAN_VALUES[letter] for letter in numeral[0]]
    pairs = zip(values, [*values[1:], 0], strict=True)
    return str(sum(-value if value < following else value for value, following in pairs))
