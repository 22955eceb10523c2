"""The settings with which background word vectors are trained."""

from typing import Literal, Self

from pydantic import Field, model_validator

from aficionados.models.options import Natural, Positive, Seed
from aficionados.plumbing.record import Record


class Training(Record):
    """The settings of `train_word_vectors`. The defaults are the Doppelgänger paper's.

    Attributes:
        background: The corpus: `open`, a text file or folder, `bnc:PATH`, or
            `hf:DATASET[@REVISION][:CONFIG]`.
        bnc_baby: The path of BNC Baby, whose texts are then left out of a `bnc:` background.
        max_words: How many of the corpus's first words are read. The default is all of them.
        algorithm: `skipgram` or `cbow`.
        dimensions: The width of the vectors.
        window: How many words on each side of a word are its context in training.
        vocabulary: How many of the commonest words are kept. The default is all of them.
        min_count: Words that occur less often are dropped.
        epochs: The number of passes over the corpus.
        negatives: The number of negative samples. It may be 0 with `hierarchical_softmax`.
        hierarchical_softmax: Whether to train with that objective.
        seed: Fixes every random draw.
        threads: With more than one, training is faster but its vectors differ from run to run.
    """

    background: str = Field(default="open", min_length=1)
    bnc_baby: str | None = None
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
    threads: Positive = 1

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
