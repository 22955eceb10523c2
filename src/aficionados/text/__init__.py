"""From a book or a Wikipedia page to its sentences, by rules alone."""

from aficionados.text.natural import sentence_text
from aficionados.text.page import split_page
from aficionados.text.story import split_paragraphs, split_story

__all__ = ["sentence_text", "split_page", "split_paragraphs", "split_story"]
