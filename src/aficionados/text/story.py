"""From a plain-text book to the sentences of its story."""

import csv
import hashlib
import re
from collections.abc import Iterator
from functools import partial
from importlib.resources import files

from aficionados.core.context import DEFAULT_LANGUAGE
from aficionados.core.language import language_or_english
from aficionados.core.records import Sentence
from aficionados.text.edits import Edit, edited
from aficionados.text.headings import is_finished
from aficionados.text.layout import Paragraph, blank_asides, plain_blocks
from aficionados.text.plays import Speakers
from aficionados.text.sentences import Span, sentence_spans, to_sentences
from aficionados.text.typography import spaces_inside_quotes

_PARAGRAPH = re.compile(r"\S(?:[^\n]*+(?:\n(?!\n))?)*+")
_CHAPTER_GAP = "\n\n\n"


def split_story(
    source: str, work_id: int | None = None, language: str = DEFAULT_LANGUAGE
) -> list[Sentence]:
    """Split a plain-text book into the sentences of its story.

    Headings, notes, licences, and front and back matter are left out.

    Args:
        source: The book's text, with `\\n` as the line end.
        work_id: For one of the catalogue's own files, its id. The spans that `data/story_cuts.tsv`
            lists for that very text are then left out too. The rows are model-labelled.
        language: The book's language, as a code such as "fr".

    Returns:
        The sentences in order, with offsets into `source`.
    """
    text = blank_asides(source)
    blocks = plain_blocks(source, text, language)
    found = [Paragraph(block.start, block.start + len(block.text), block.text) for block in blocks]
    speakers = Speakers([paragraph.text for paragraph in found], language)
    cuts = _cuts(source, work_id)
    story = [
        paragraph
        for paragraph, block in zip(found, blocks, strict=True)
        if not block.reason and not any(start <= paragraph.start < end for start, end in cuts)
    ]
    text = _close_up_quotes(text, source, language)
    spans = (
        span
        for passage in _passages(source, text, story, speakers, language)
        for span in speakers.sentence_spans(text, *passage)
    )
    return to_sentences(source, text, spans)


def split_paragraphs(source: str, language: str = DEFAULT_LANGUAGE) -> list[Sentence]:
    """Split a text that is all story into sentences, taking nothing in it for a heading.

    A blank line divides paragraphs, and two divide chapters.
    """
    text = blank_asides(source)
    chapters, start = [], 0
    for chapter in source.split(_CHAPTER_GAP):
        found = _PARAGRAPH.finditer(text, start, start + len(chapter))
        trimmed = ((each.start(), each[0].rstrip()) for each in found)
        chapters.append([Paragraph(at, at + len(words), words) for at, words in trimmed])
        start += len(chapter) + len(_CHAPTER_GAP)
    speakers = Speakers([paragraph.text for chapter in chapters for paragraph in chapter], language)
    split = (
        speakers.sentence_spans if speakers.names else partial(sentence_spans, language=language)
    )
    spans = (
        span
        for chapter in chapters
        for passage in _passages(source, text, chapter, speakers, language)
        for span in split(text, *passage)
    )
    return to_sentences(source, text, spans)


def _close_up_quotes(text: str, source: str, language: str) -> str:
    """Fill the spaces inside quotation marks with the italics mark, which the splitter skips."""
    gaps = ((start, end) for start, end, _ in spaces_inside_quotes(source, language))
    # A quotation mark in a note has been blanked with it.
    fillings = (Edit(a, b, "_" * (b - a)) for a, b in gaps if text[a - 1] != " " != text[b])
    return edited(text, fillings)


def _cuts(source: str, work_id: int | None) -> list[Span]:
    """Read the spans listed for a text. A row holds the start of the text's SHA-256 hash."""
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
    source: str, text: str, story: list[Paragraph], speakers: Speakers, language: str
) -> Iterator[Span]:
    """Join paragraphs where a sentence runs on: over a comma, a caption or a side note."""
    start = None
    for paragraph, following in zip(story, [*story[1:], None], strict=False):
        start = paragraph.start if start is None else start
        if following and not text[paragraph.end : following.start].strip():
            aside = source[paragraph.end : following.start].partition("\n")[2].strip()
            runs_on = _runs_on(paragraph.text, following.text, interrupted=bool(aside))
            runs_on = runs_on or _ends_in_a_title(paragraph.text, language)
            if runs_on and not speakers.opening_tag(following.text):
                continue
        yield start, paragraph.end
        start = None


def _ends_in_a_title(text: str, language: str) -> bool:
    """Tell whether a paragraph was broken after a title such as "Sr.", as scanned ones may be."""
    if language == DEFAULT_LANGUAGE or text[-1] != ".":  # in English it is "Baker St." as often
        return False
    word = text[-12:-1].rpartition(" ")[2].lower()
    return any(word == title.lower() for title in language_or_english(language).sentences.titles)


def _runs_on(text: str, following: str, interrupted: bool) -> bool:
    if text[-1] in ",;" or (following[0].islower() and not text[0].islower()):
        return True
    introduces_quotation = text[-1].islower() and following[0] in "\"'“‘"
    return introduces_quotation or (interrupted and not is_finished(text))
