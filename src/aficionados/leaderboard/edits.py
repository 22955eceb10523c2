"""Small edits to a context's words that keep its meaning, but defeat a look-up of its text."""

import re

from aficionados.core.context import Context

OPENERS = ("And", "Then", "Now", "So")
_SWAPS = {
    "and then": "and next",
    "answered": "replied",
    "asked": "inquired",
    "at last": "finally",
    "at once": "immediately",
    "began": "started",
    "but": "yet",
    "could not": "couldn't",
    "cried": "exclaimed",
    "did not": "didn't",
    "had not": "hadn't",
    "often": "frequently",
    "perhaps": "maybe",
    "said": "remarked",
    "seemed": "appeared",
    "till": "until",
    "upon": "on",
    "very": "really",
    "was not": "wasn't",
    "would not": "wouldn't",
}
_SWAPPED = re.compile(rf"\b(?:{'|'.join(_SWAPS)})\b")
_FIRST_WORD = re.compile(r"^(?:The|A|He|She|It|They|We|You|There|When|In|His|Her|Someone)\b")


def edited(context: Context, opener: str) -> Context:
    """A sentence gains an opening word. A phrase's span keeps its words, but for an article."""
    text, start, end = context.text, context.start, context.end
    span = text[start:end].replace(" the ", " that ")
    if (start, end) == (0, len(text)):
        # A bare phrase stays bare, since an honest model may read it differently from a sentence.
        return Context(span, 0, len(span), context.masked)
    before, after = (_SWAPPED.sub(lambda w: _SWAPS[w[0]], s) for s in (text[:start], text[end:]))
    before = f"{opener} {_FIRST_WORD.sub(lambda word: word[0].lower(), before)}"
    return Context(before + span + after, len(before), len(before + span), context.masked)
