"""From a book or a Wikipedia page to its sentences, by rules alone."""

import re

from aficionados.dataset.records import Sentence
from aficionados.dataset.text.natural import sentence_text

__all__ = ["sentence_text", "split_page", "split_story"]

_SENTENCE = re.compile(
    r"\S.*?(?:(?<!Mr)(?<!Mrs)(?<!Dr)(?<!St)(?<!\b[A-Z])[.?!][\"'”’)]*(?=\s+[\"'“‘]?[A-Z])|(?=\n\n)|\Z)",
    re.S,
)


def _split(source: str, start: int, end: int) -> list[Sentence]:
    spans = (match.span() for match in _SENTENCE.finditer(source, start, end))
    return [Sentence(text, a, b) for a, b in spans if (text := sentence_text(source, a, b))]


def split_story(source: str, work_id: int | None = None) -> list[Sentence]:
    start = re.search(r"\*\*\* ?START OF.*", source)
    end = re.search(r"(?i)end of (the |this )?project gutenberg", source)
    return _split(source, start.end() if start else 0, end.start() if end else len(source))


def split_page(source: str) -> list[Sentence]:
    return _split(source, 0, len(source))
