"""What a model is shown."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

MASK = "[MASK]"


@dataclass(frozen=True, slots=True)
class Context:
    """A text, and the character span in it that the model should represent.

    When `masked`, the span reads `[MASK]`, and so does every other mention of the same entity.
    """

    text: str
    start: int
    end: int
    masked: bool = False


Group = Sequence[Context]  # all that is shown of one entity in one part, or one phrase


def context_key(context: Context) -> bytes:
    whole = f"{context.start} {context.end} {context.masked:d} {context.text}"
    return hashlib.blake2b(whole.encode(errors="surrogatepass"), digest_size=16).digest()
