"""What decides the experiments. Light to import, for the pipeline's parameters."""

from pydantic import Field, PositiveInt

from aficionados.plumbing.record import Record


class Rerunning(Record):
    models: list[str] = Field(default=["count", "word2vec"], min_length=1)
    splits: int = Field(default=100, ge=0, le=1000, description="Random splits, with seeds from 0.")
    works: list[int] | None = Field(default=None, description="Null for all.")


class Tagging(Record):
    mentions: PositiveInt = Field(
        default=20, description="The most that are sampled for one entity."
    )
    seed: int = Field(default=0, ge=0, lt=2**32)
    works: list[int] | None = Field(default=None, description="Null for all.")


class Timing(Record):
    background: str = Field(default="open", min_length=1)
    words: PositiveInt = Field(default=400_000, description="The slice: this many from the start.")
    repeats: int = Field(default=5, ge=2)
