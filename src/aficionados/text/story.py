"""From a plain-text book to the sentences of its story."""

import csv
import hashlib
import re
from collections.abc import Iterator
from importlib.resources import files

from aficionados.core.records import Sentence
from aficionados.text.boilerplate import body
from aficionados.text.edits import Edit, edited
from aficionados.text.headings import is_finished
from aficionados.text.layout import Paragraph, blank_asides, paragraphs
from aficionados.text.matter import story_paragraphs
from aficionados.text.plays import find_speakers, opening_tag, speech_spans
from aficionados.text.sentences import Span, sentence_spans, to_sentences
from aficionados.text.typography import spaces_inside_quotes

_PARAGRAPH = re.compile(r"\S(?:[^\n]*+(?:\n(?!\n))?)*+")
_CHAPTER_GAP = "\n\n\n"


def split_story(source: str, work_id: int | None = None) -> list[Sentence]:
    """The story's sentences in order, with offsets into `source`.

    With a `work_id`, the spans that `data/story_cuts.tsv` lists for that very text are left out.
    A row, which is model-labelled, has the start of the text's hash (with no BOM, and LF line ends)
    and a span of it in which no paragraph of the story begins.
    """
    text = blank_asides(source)
    found = paragraphs(text, *body(source))
    speakers = find_speakers(found)
    cuts = _cuts(source, work_id)
    story = [
        paragraph
        for paragraph in story_paragraphs(source, found)
        if not any(start <= paragraph.start < end for start, end in cuts)
    ]
    text = _close_up_quotes(text, source)
    spans = (
        span
        for passage in _passages(source, text, story, speakers)
        for span in speech_spans(text, *passage, speakers)
    )
    return to_sentences(source, text, spans)


def split_paragraphs(source: str) -> list[Sentence]:
    """The sentences of a text that is all story, so that nothing in it is taken for a heading.

    A blank line divides paragraphs, and two divide chapters.
    """
    text = blank_asides(source)
    chapters, start = [], 0
    for chapter in source.split(_CHAPTER_GAP):
        found = _PARAGRAPH.finditer(text, start, start + len(chapter))
        trimmed = ((each.start(), each[0].rstrip()) for each in found)
        chapters.append([Paragraph(at, at + len(words), words) for at, words in trimmed])
        start += len(chapter) + len(_CHAPTER_GAP)
    speakers = find_speakers([paragraph for chapter in chapters for paragraph in chapter])
    spans = (
        span
        for chapter in chapters
        for passage in _passages(source, text, chapter, speakers)
        for span in (
            speech_spans(text, *passage, speakers) if speakers else sentence_spans(text, *passage)
        )
    )
    return to_sentences(source, text, spans)


def _close_up_quotes(text: str, source: str) -> str:
    """Fill the spaces inside quotation marks with the italics mark, which the splitter skips."""
    gaps = ((start, end) for start, end, _ in spaces_inside_quotes(source))
    # A quotation mark in a note has been blanked with it.
    fillings = (Edit(a, b, "_" * (b - a)) for a, b in gaps if text[a - 1] != " " != text[b])
    return edited(text, fillings)


def _cuts(source: str, work_id: int | None) -> list[Span]:
    if work_id is None:
        return []
    table = files("aficionados.text") / "data" / "story_cuts.tsv"
    digest = hashlib.sha256(source.encode()).hexdigest()
    return [
        (int(row["start"]), int(row["end"]))
        for row in csv.DictReader(table.read_text("utf-8").splitlines(), delimiter="\t")
        if int(row["work_id"]) == work_id and digest.startswith(row["text_sha256"])
    ]


def _passages(
    source: str, text: str, story: list[Paragraph], speakers: frozenset[str]
) -> Iterator[Span]:
    """Join paragraphs where a sentence runs on: over a comma, a caption or a side note."""
    start = None
    for paragraph, following in zip(story, [*story[1:], None], strict=False):
        start = paragraph.start if start is None else start
        if following and not text[paragraph.end : following.start].strip():
            aside = source[paragraph.end : following.start].partition("\n")[2].strip()
            runs_on = _runs_on(paragraph.text, following.text, interrupted=bool(aside))
            if runs_on and not opening_tag(following.text, speakers):
                continue
        yield start, paragraph.end
        start = None


def _runs_on(text: str, following: str, interrupted: bool) -> bool:
    if text[-1] in ",;" or (following[0].islower() and not text[0].islower()):
        return True
    introduces_quotation = text[-1].islower() and following[0] in "\"'“‘"
    return introduces_quotation or (interrupted and not is_finished(text))
