"""Whitening: rescaling vectors so that a few directions of high variance do not decide cosines."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from aficionados.benchmark.vectors import Matrix, average, dense, lengths, narrow

SHRINKAGE = 10.0  # chosen on the development split by benchmark/whitening_search.py


def whitened(
    matrix: Matrix, groups: Sequence[Sequence[int]], shrinkage: float = SHRINKAGE
) -> Matrix:
    """Give each group's mean, after all the groups' rows are normalised, centred and whitened.

    Each principal direction is divided by the root of its variance plus `shrinkage` times the mean
    variance. The axes stay the model's own, so that two parts can be compared.
    """
    rows = matrix[np.concatenate(groups)].astype(np.float64)
    owners = np.repeat(np.arange(len(groups)), list(map(len, groups)))
    sizes = lengths(rows)
    known = np.flatnonzero(sizes)  # zeros mean that the model could not tell
    if not len(known):
        return average(matrix, groups)
    rows, owners = sparse.diags_array(1 / sizes[known]) @ rows[known], owners[known]
    shares = (owners == np.arange(len(groups))[:, None]) / np.bincount(owners)[owners]
    if isinstance(rows, np.ndarray):
        return _whiten(rows, shares, shrinkage)
    narrowed, columns = narrow(sparse.csr_array(rows))
    means = sparse.csr_array(_whiten(narrowed, shares, shrinkage))
    return sparse.csr_array(
        (means.data, columns[means.indices], means.indptr), shape=(len(groups), matrix.shape[1])
    )


def _whiten(units: Matrix, shares: np.ndarray, shrinkage: float) -> np.ndarray:
    """Decompose the columns' covariance or the rows' products, whichever is smaller."""
    count, width = units.shape
    mean = units.mean(axis=0)
    variance = 1 - mean @ mean
    if variance < 1e-12:  # all the rows are one, and so all the groups tie
        return shares @ units

    def inverse_root(square: np.ndarray) -> np.ndarray:
        values, axes = np.linalg.eigh(square)
        return (axes / np.sqrt(values.clip(0) + shrinkage * variance / width)) @ axes.T

    if width <= count:
        covariance = dense(units.T @ units) / count - np.outer(mean, mean)
        return (shares @ units - np.outer(shares.sum(axis=1), mean)) @ inverse_root(covariance)
    along = units @ mean
    products = dense(units @ units.T) - along - along[:, None] + mean @ mean
    weights = shares @ inverse_root(products / count)
    return weights @ units - np.outer(weights.sum(axis=1), mean)
