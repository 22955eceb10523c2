"""The experiments' settings, and the conditions under which names are compared with nouns.

The pipeline's parameters import this module, so it must stay quick to import.
"""

from pydantic import Field, PositiveInt

from aficionados.core.protocols import Protocol
from aficionados.plumbing.record import Record


class Rerunning(Record):
    """The settings of `run_conditions`.

    Attributes:
        models: The models to run, named as for `load_model`.
        splits: How many random splits of each novel to score. Their seeds count from 0.
        works: The ids of the works to use, or None for all.
    """

    models: list[str] = Field(default=["count", "word2vec"], min_length=1)
    splits: int = Field(default=100, ge=0, le=1000, description="Random splits, with seeds from 0.")
    works: list[int] | None = Field(default=None, description="Null for all.")


class Tagging(Record):
    """The settings of `count_neighbours`.

    Attributes:
        mentions: The most mentions that are sampled for one entity.
        seed: The seed of that sample.
        works: The ids of the works to use, or None for all.
    """

    mentions: PositiveInt = Field(
        default=20, description="The most that are sampled for one entity."
    )
    seed: int = Field(default=0, ge=0, lt=2**32)
    works: list[int] | None = Field(default=None, description="Null for all.")


class Timing(Record):
    """The settings of `time_training`.

    Attributes:
        background: The corpus to train on.
        words: How many words to take from its start.
        repeats: How many times each algorithm is timed.
    """

    background: str = Field(default="open", min_length=1)
    words: PositiveInt = Field(default=400_000, description="The slice: this many from the start.")
    repeats: int = Field(default=5, ge=2)


PAPER, STANDARD = Protocol.named("paper"), Protocol.named("standard")
CONTEXT_COUNTS = (2, 4, 8, 16, 32)

CONDITIONS = {
    "As published": PAPER,
    **{
        f"{count} contexts each": Protocol.named("paper", count, balanced=True)
        for count in CONTEXT_COUNTS
    },
    "Matched nouns": Protocol.named("paper", nouns="matched"),
    "Our annotation": Protocol.named("names-visible"),
    "Hidden names": STANDARD,
    "All controls": Protocol.named("standard", 16, balanced=True, nouns="matched"),
}
CURVES = [
    Protocol.named(name, contexts, balanced=True)
    for name in ("paper", "standard")
    for contexts in CONTEXT_COUNTS
]


def random_split(seed: int) -> Protocol:
    """Return the paper's protocol, with each novel's sentences split in two at random."""
    return Protocol.named("paper", split_seed=seed)
