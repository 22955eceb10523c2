"""What decides a tuned encoder, besides the model that it starts from and the books."""

from pydantic import Field

from aficionados.models.options import Positive, Rate, Seed
from aficionados.plumbing.record import Record


class Tuning(Record):
    """Each step takes one novel, some of its characters, and some contexts from each half."""

    steps: Positive = 600
    characters: Positive = Field(default=8, ge=2)
    contexts: Positive = 5
    rate: Rate = 1e-4  # the highest: it rises for a tenth of the steps, and then falls to zero
    temperature: Rate = 0.2
    pooling: str = "span+mean"
    top_layers: Positive | None = None  # how many learn; all by default
    max_tokens: Positive = Field(default=64, ge=8)  # of a context, while learning only
    check_every: Positive = 200  # steps between scores on the development split
    seed: Seed = 0
