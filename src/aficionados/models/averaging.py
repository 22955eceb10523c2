"""Embedding a context as the mean of static word vectors."""

from collections.abc import Mapping, Sequence
from itertools import takewhile

import numpy as np
from scipy.sparse import csr_array

from aficionados import Context
from aficionados.models.words import DETERMINERS, neighbours, words


def mean_vectors(
    contexts: Sequence[Context], index: Mapping[str, int], vectors: np.ndarray, window: int
) -> np.ndarray:
    """Average the known words around each mask, or the words of each span that is not masked.

    Args:
        contexts: What to embed.
        index: Each known word's row in `vectors`.
        vectors: The word vectors.
        window: How many words on each side of a mask are averaged.
    """
    rows = [[index[w] for w in _chosen(c, index, window) if w in index] for c in contexts]
    sizes = np.array([len(row) for row in rows], dtype=int)
    weights = np.repeat(1 / sizes.clip(min=1), sizes).astype(vectors.dtype)
    columns = np.array([column for row in rows for column in row], dtype=int)
    starts = np.concatenate([[0], sizes.cumsum()])
    return csr_array((weights, columns, starts), shape=(len(rows), len(vectors))) @ vectors


def _chosen(context: Context, index: Mapping[str, int], window: int) -> list[str]:
    if context.masked:
        return neighbours(context, window)
    span = words(context.text[context.start : context.end])
    verbs = takewhile(lambda word: word not in DETERMINERS, span[:-1])
    # Without its verb, "quaff the whisky" would be closer to the target than any known verb is.
    return span if all(verb in index for verb in verbs) else []
