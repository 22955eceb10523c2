"""Controls for the character tasks, which show how far a model gets with no grasp of meaning."""

import hashlib
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from aficionados import MASK, Context, ModelInfo
from aficionados.baselines.word_classes import nouns, person_names
from aficionados.benchmark.tasks import task_names
from aficionados.models.options import Seed, checked
from aficionados.models.words import hashed, words

Groups = Sequence[Sequence[Context]]


def _info(name: str, **settings: Any) -> ModelInfo:
    return ModelInfo(name=name, dtype="float64", parameters=0, control=True, settings=settings)


class Random:
    """Gives each context a random vector, which depends only on the context and on `seed`."""

    DIMENSIONS = 64

    @checked
    def __init__(self, seed: Seed = 0) -> None:
        self.seed = seed
        self.info = _info("random", seed=seed)

    def embed(self, contexts: Sequence[Context]) -> np.ndarray:
        """Give each context its vector of noise."""
        keys = (f"{self.seed} {c.start} {c.end} {c.text}".encode() for c in contexts)
        noise = b"".join(hashlib.shake_128(key).digest(self.DIMENSIONS) for key in keys)
        return np.frombuffer(noise, dtype=np.uint8).reshape(-1, self.DIMENSIONS) - 127.5


class ContextCount:
    """Finds two entities alike if they have about as many contexts."""

    tasks = task_names(masked=True)
    info = _info("context-count")

    def embed_groups(self, groups: Groups) -> np.ndarray:
        """Give each group a unit vector whose angle grows with its size."""
        # As an angle, the cosine falls steadily with the ratio of two counts, up to 280,000.
        angles = np.log([len(group) for group in groups]) / 4
        return np.column_stack([np.cos(angles), np.sin(angles)])


class NamesOnly:
    """Describes an entity by how often each other person is named in its contexts."""

    tasks = task_names(masked=True)
    info = _info("names-only")

    def embed_groups(self, groups: Groups) -> csr_array:
        """Count the names in each group."""
        names = person_names(_texts(groups))
        return _rows([_found(group, names) for group in groups], groups)


class AbsentName:
    """Describes an entity by the name that its contexts lack and the others' have: its own.

    Where the masks stand as nouns do, it looks for the absent noun instead.
    """

    tasks = task_names(masked=True)
    info = _info("absent-name")

    def embed_groups(self, groups: Groups) -> csr_array:
        """Mark, for each group, the names that only other groups have."""
        suspects = nouns(_texts(groups))
        if MASK.lower() not in suspects:
            suspects = person_names(_texts(groups))
        found = [_found(group, suspects) for group in groups]
        having = Counter(word for own in found for word in own)
        # An absence says more, the fewer groups share it.
        weights = {word: n / (len(groups) - n) for word, n in having.items() if n < len(groups)}
        absent = [{word: x for word, x in weights.items() if word not in own} for own in found]
        return _rows(absent, groups)


def _texts(groups: Groups) -> list[str]:
    return [context.text for group in groups for context in group]


def _found(group: Sequence[Context], wanted: set[str]) -> Counter[str]:
    return Counter(word for context in group for word in wanted.intersection(words(context.text)))


def _rows(features: Sequence[Mapping[str, float]], groups: Groups) -> csr_array:
    """Hash the features. A group with none gets its own column, since zeros would rank last."""
    return hashed(
        [
            row or {min(c.text for c in group): 1.0}
            for row, group in zip(features, groups, strict=True)
        ]
    )
