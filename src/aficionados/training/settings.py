"""The settings with which an encoder is tuned."""

from pydantic import Field

from aficionados.models.options import Positive, Rate, Seed
from aficionados.plumbing.record import Record


class Tuning(Record):
    """The settings of `train_encoder`.

    Each step is a small Doppelgänger test. It takes one novel, some of its characters, and some of
    their contexts from each half.

    Attributes:
        steps: The number of steps.
        characters: The most characters in a step.
        contexts: The most contexts of each character from each half.
        rate: The highest learning rate. It is reached after a tenth of the steps, and then falls
            to zero.
        temperature: What the cosines are divided by in the loss.
        pooling: Which tokens make a vector, as for `hf:`.
        top_layers: How many of the last layers learn. The default is all of them.
        max_tokens: The most tokens of a context, while learning only.
        check_every: The steps between scores on the development split.
        seed: Fixes every random draw.
    """

    steps: Positive = 600
    characters: Positive = Field(default=8, ge=2)
    contexts: Positive = 5
    rate: Rate = 1e-4
    temperature: Rate = 0.2
    pooling: str = "span+mean"
    top_layers: Positive | None = None
    max_tokens: Positive = Field(default=64, ge=8)
    check_every: Positive = 200
    seed: Seed = 0
