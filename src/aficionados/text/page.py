"""From a Wikipedia page, or a user's page about a book, to its sentences."""

import re
from itertools import accumulate

from aficionados.core.context import DEFAULT_LANGUAGE
from aficionados.core.records import Sentence
from aficionados.text.boilerplate import names_gutenberg
from aficionados.text.headings import is_finished, is_title, lower_share
from aficionados.text.layout import Paragraph, blank_asides, paragraphs
from aficionados.text.sentences import sentence_spans, to_sentences

_HEADING = re.compile(r"^(={2,6}|#{1,6}) ?([^=\n]+)=*$", re.MULTILINE)
_REFERENCE_HEADING = re.compile(
    r"(?:(?:explanatory |foot|end)?notes|references|citations|sources)(?: and \w+)?|bibliography"
    r"|see also|further reading|external links|works cited|(?:general|cited|\w+ary) sources",
    re.IGNORECASE,
)
_NOTICE = re.compile(
    r"^(?:For .{1,120}, see |This (?:article|section|page|list|plot summary)\b|Main articles?:"
    r"|See also\b|Further information:|Not to be confused with|Please (?:help|improve|consider"
    r"|discuss|expand|add|do not remove|update|relocate|reorganize)|You can help by|Unsourced "
    r"material|Statements consisting only|Relevant discussion may|Text is available under"
    r"|By using this site|Wiki\w+ (?:Commons )?has |Disambigua|Problems playing)"
    r"|redirects here|This article needs|from the LibriVox"
    r"|Learn how and when to remove|Find sources:|Creative Commons"
)
_CITATION = re.compile(
    r"Archived .{0,30}(?:from the original|Wayback)|^Retrieved\b|\bISBN\b|\bOCLC\b|\bdoi:|https?://"
    r"|\bpp?\.(?: ?\W*$| \d)|University Press|^\^|CS maint"
)
# The fields of an infobox, or the links of a menu, with no spaces left between them.
_RUN_TOGETHER = re.compile(r"[a-z]{3}[.)]?[A-Z][a-z]")
_INFOBOX_FIELD = re.compile(
    r"(?:Author|Country|Language|Genre|Publisher|Illustrator|Translator|[Ww]ritten by)(?:\(s\))?"
    r"[A-Z]|Publication date|Date premiered|Media type|(?:[Tt]itle page|Cover) of .{0,20}Vol\.$"
    r"|[a-z]Frontispiece| The title page of"
)


def split_page(source: str, language: str = DEFAULT_LANGUAGE) -> list[Sentence]:
    """Split a page into sentences, without its notices, infoboxes, headings or references."""
    text = "\n".join(map(_blank_infobox, _blank_headings(blank_asides(source)).split("\n")))
    found = paragraphs(text, 0, len(text), language)
    if not _HEADING.search(source):
        found = found[: _references_start(found)]
    punctuated = any(is_finished(paragraph.text) for paragraph in found)
    spans = (
        span
        for paragraph in found
        if _is_running_text(paragraph.text, punctuated)
        for span in sentence_spans(text, paragraph.start, paragraph.end, language)
    )
    return [
        sentence
        for sentence in to_sentences(source, text, spans)
        if not _NOTICE.search(sentence.text)
        and not _CITATION.search(sentence.text)
        and not names_gutenberg(sentence.text)
    ]


def _blank_headings(text: str) -> str:
    """Blank every marked heading, and the whole of each section of references."""
    parts = []
    position = 0
    skipped_level = None
    for heading in _HEADING.finditer(text):
        before, level = text[position : heading.start()], len(heading[1])
        parts += [" " * len(before) if skipped_level else before, " " * len(heading[0])]
        if skipped_level is None or level <= skipped_level:
            skipped_level = level if _REFERENCE_HEADING.fullmatch(heading[2].strip()) else None
        position = heading.end()
    return "".join(parts) + ("" if skipped_level else text[position:])


def _blank_infobox(line: str) -> str:
    run_together = len(_RUN_TOGETHER.findall(line)) > max(1, len(line.split()) / 20)
    return " " * len(line) if run_together or _INFOBOX_FIELD.search(line) else line


def _is_running_text(text: str, punctuated: bool) -> bool:
    if is_finished(text) or not punctuated:
        return not is_title(text, after_number=False) and lower_share(text) >= 0.25
    # An entry in a list of characters often has no full stop; a caption is seldom this long.
    is_entry = re.search(r"[:–—] ", text) is not None
    return len(text.split()) >= (6 if is_entry else 16) and lower_share(text) >= 0.5


def _references_start(found: list[Paragraph]) -> int:
    """Without marked headings, references begin where fragments come to outweigh prose."""
    for index, paragraph in enumerate(found):
        if index > len(found) / 2 and _REFERENCE_HEADING.fullmatch(paragraph.text.rstrip(":")):
            return index
    scores = []
    for _, _, text in found:
        is_prose = is_finished(text) and len(text.split()) > 9 and lower_share(text) > 0.55
        scores.append(-2 if _CITATION.search(text) else 2 if is_prose else -1)
    totals = list(accumulate(scores, initial=0))
    start = totals.index(max(totals))
    cited = sum(_CITATION.search(paragraph.text) is not None for paragraph in found[start:])
    return start if cited > 1 else len(found)
