"""What a model is shown."""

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
