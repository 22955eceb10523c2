"""`word2vec`, `skipgram` and `cbow`: averaged word vectors, as the two papers used them."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from aficionados import AficionadosError, Context
from aficionados.baselines.background.choice import choose_background, describe_model
from aficionados.benchmark.tasks import task_names
from aficionados.models.averaging import mean_vectors
from aficionados.models.options import Positive, checked


class Word2Vec:
    """Embeds a mention as the mean vector of the words around it, and a phrase as that of its own.

    Args:
        background: The corpus that the word vectors are trained on. The default is `open`.
        training: Changes to the settings of `Training`.
        vectors: A folder of vectors that are trained already, in place of the last two.
        window: How many words on each side of a mention are averaged.
    """

    name = "word2vec"

    @checked
    def __init__(
        self,
        background: str | None = None,
        training: dict[str, Any] | None = None,
        vectors: Path | None = None,
        window: Positive = 5,
    ) -> None:
        chosen = choose_background(self.name, background, training, vectors)
        algorithm = chosen.record.settings.algorithm
        if self.name in ("cbow", "skipgram") and algorithm != self.name:
            raise AficionadosError(f"These vectors are {algorithm}'s, so they are not {self.name}.")
        self.index = {word: row for row, word in enumerate(chosen.vocabulary)}
        self.vectors = chosen.inputs
        self.window = window
        self.info = describe_model(self.name, chosen, window=window)

    def embed(self, contexts: Sequence[Context]) -> np.ndarray:
        """Give one vector for each context. It is zero if no word is known."""
        return mean_vectors(contexts, self.index, self.vectors, self.window)


class SkipGram(Word2Vec):
    """The dissertation's skip-gram: 100 dimensions, a window of 4 and 10,000 words."""

    name = "skipgram"
    tasks = task_names(masked=False)


class Cbow(Word2Vec):
    """The dissertation's CBOW, with the same settings as its skip-gram."""

    name = "cbow"
    tasks = task_names(masked=False)
