"""What decides a set of background vectors. Light to import, for the pipeline's parameters."""

from typing import Literal, Self

from pydantic import Field, model_validator

from aficionados.models.options import Natural, Positive, Seed
from aficionados.plumbing.record import Record


class Training(Record):
    """The defaults are gensim's, with skip-gram, as the Doppelgänger paper has them."""

    background: str = Field(default="open", min_length=1)
    bnc_baby: str | None = None  # with a `bnc:` background, the test texts to leave out of it
    max_words: Positive | None = None
    algorithm: Literal["skipgram", "cbow"] = "skipgram"
    dimensions: Positive = Field(default=100, le=4096)
    window: Positive = 5
    vocabulary: Positive | None = None
    min_count: Positive = 5
    epochs: Positive = 5
    negatives: Natural = 5
    hierarchical_softmax: bool = False
    seed: Seed = 0
    threads: Positive = 1  # with more, their timing changes the vectors from run to run

    @model_validator(mode="after")
    def _has_an_objective(self) -> Self:
        if not self.negatives and not self.hierarchical_softmax:
            raise ValueError("with negatives at 0, hierarchical_softmax must be true")
        return self


PRESETS = {
    "word2vec": Training(),
    "skipgram": Training(window=4, vocabulary=10_000),
    "cbow": Training(algorithm="cbow", window=4, vocabulary=10_000),
}
