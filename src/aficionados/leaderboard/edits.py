"""Small edits to a context's words that keep its meaning, but defeat a look-up of its text."""

import re
from dataclasses import replace
from functools import cache

from aficionados.core.context import Context
from aficionados.core.language import any_of, get_language, language_or_english

OPENERS = get_language("en").edits.openers


def edited(context: Context, opener: str) -> Context:
    """Reword a context a little, in its own language.

    A sentence gains an opening word, and some of its words give way to synonyms. A span that is a
    phrase keeps its words, but for an article.

    Args:
        context: What a model would be shown.
        opener: One of `OPENERS`. Another language uses the opener at that place in its own list.
    """
    rules = language_or_english(context.language).edits
    text, start, end = context.text, context.start, context.end
    span = text[start:end]
    for word, other in rules.span_swaps.items():
        span = span.replace(f" {word} ", f" {other} ")
    if (start, end) == (0, len(text)):
        # A bare phrase stays bare, since an honest model may read it differently from a sentence.
        return replace(context, text=span, end=len(span))
    swapped, first_word = _patterns(context.language)
    before, after = (
        swapped.sub(lambda word: rules.swaps[word[0]], part) for part in (text[:start], text[end:])
    )
    opener = rules.openers[OPENERS.index(opener) % len(rules.openers)]
    before = f"{opener} {first_word.sub(lambda word: word[0].lower(), before)}"
    return replace(context, text=before + span + after, start=len(before), end=len(before + span))


@cache
def _patterns(language: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """Patterns for the words that have synonyms, and for a first word that loses its capital."""
    rules = language_or_english(language).edits
    return (
        re.compile(rf"\b(?:{any_of(rules.swaps)})\b"),
        re.compile(rf"^(?:{any_of(rules.first_words)})\b"),
    )
