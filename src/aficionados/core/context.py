"""What a model is shown: contexts, groups of contexts, and questions."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

MASK = "[MASK]"
DEFAULT_LANGUAGE = "en"  # of every work and context that names no language


@dataclass(frozen=True, slots=True)
class Context:
    """A text, and the span in it that a model should represent.

    Attributes:
        text: A sentence or a phrase.
        start: The offset of the span's first character.
        end: The offset after the span's last character.
        masked: True if the span reads `[MASK]`. Every other mention of the same entity in the
            text then reads `[MASK]` too.
        language: The language of the text, as an ISO 639-1 code such as `en` or `fr`.
    """

    text: str
    start: int
    end: int
    masked: bool = False
    language: str = DEFAULT_LANGUAGE


Group = Sequence[Context]  # all that is shown of one entity in one part, or one phrase


@dataclass(frozen=True, slots=True)
class Question:
    """A clue and its candidates, exactly one of which is right. It never holds the answer.

    Attributes:
        clue: Masked sentences about one character, or a single metonymic phrase.
        candidates: For each candidate, masked sentences about one character, or a single phrase
            that spells out an event.
    """

    clue: tuple[Context, ...]
    candidates: tuple[tuple[Context, ...], ...]


def context_key(context: Context) -> bytes:
    """Hash a context into 16 bytes, for caches and for the fingerprints of frozen items."""
    whole = f"{context.start} {context.end} {context.masked:d} {context.text}"
    if context.language != DEFAULT_LANGUAGE:  # stored fingerprints of English name no language
        whole = f"{context.language} {whole}"
    return hashlib.blake2b(whole.encode(errors="surrogatepass"), digest_size=16).digest()
