"""`count`: the words around an entity, weighted by positive pointwise mutual information."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain

import numpy as np
from scipy.sparse import csr_array

from aficionados import Context, ModelInfo
from aficionados.benchmark.tasks import task_names
from aficionados.models.options import Positive, checked
from aficionados.models.words import COLUMNS, column, neighbours


class Count:
    """Counts the words near an entity's mentions, and weights those that set the entity apart.

    It needs no background corpus: a word's usual frequency is taken from the call's other groups.

    Args:
        window: How many words on each side of a mention are counted.
    """

    tasks = task_names(masked=True)

    @checked
    def __init__(self, window: Positive = 5) -> None:
        self.window = window
        self.info = ModelInfo(
            name="count", dtype="float64", parameters=0, settings={"window": window}
        )

    def embed_groups(self, groups: Sequence[Sequence[Context]]) -> csr_array:
        """Give each group a sparse vector with a column for each word."""
        near = [[n for c in group for n in _columns(c, self.window)] for group in groups]
        columns, ends = np.fromiter(chain(*near), int), np.cumsum([0, *map(len, near)])
        return ppmi(csr_array((np.ones(len(columns)), columns, ends), (len(groups), COLUMNS)))


@lru_cache(maxsize=2**17)  # the analyses show one context in many groups
def _columns(context: Context, window: int) -> list[int]:
    return list(map(column, neighbours(context, window)))


def ppmi(matrix: csr_array) -> csr_array:
    """Turn counts into positive pointwise mutual information between rows and columns, in bits."""
    matrix = matrix.astype(float)
    matrix.sum_duplicates()
    matrix.eliminate_zeros()
    counts = matrix.data
    _, columns = np.unique(matrix.indices, return_inverse=True)
    word_totals = np.bincount(columns, counts)[columns]
    row_totals = np.repeat(matrix.sum(axis=1), np.diff(matrix.indptr))
    matrix.data = np.log2(counts * counts.sum() / (row_totals * word_totals)).clip(min=0)
    matrix.eliminate_zeros()
    return matrix
