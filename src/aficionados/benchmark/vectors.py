"""Arithmetic on a model's vectors, dense or sparse: checking, averaging and cosines."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np
from scipy import sparse

from aficionados.plumbing.errors import AficionadosError

Matrix: TypeAlias = np.ndarray | sparse.csr_array


def as_matrix(output: Any, rows: int, unit: str = "context") -> Matrix:
    """Copy a model's output into a matrix of floats.

    Args:
        output: An array, a tensor, a sparse matrix or a list of rows.
        rows: How many rows it must have.
        unit: What each row stands for, for messages.

    Raises:
        AficionadosError: The output is not that many rows of numbers.
    """
    expected = f"It must return one row of numbers per {unit}: shape ({rows}, d)."
    try:
        matrix = output if sparse.issparse(output) else np.asarray(_untensor(output))
    except (TypeError, ValueError) as error:
        raise AficionadosError(
            f"The model returned rows that differ in shape. {expected}"
        ) from error
    if matrix.dtype.kind not in "biuf":
        held = f" of {matrix.dtype.name}" if matrix.ndim else ""
        raise AficionadosError(f"The model returned {type(output).__name__}{held}. {expected}")
    if matrix.ndim != 2 or matrix.shape[0] != rows or not matrix.shape[1]:
        raise AficionadosError(f"The model returned the shape {matrix.shape}. {expected}")
    matrix = matrix.astype(np.result_type(matrix.dtype, np.float32))
    if sparse.issparse(matrix):
        matrix = sparse.csr_array(matrix)
        matrix.sum_duplicates()
    return matrix


def first_not_finite(matrix: Matrix) -> int | None:
    """Find the first row that holds NaN or infinity."""
    if isinstance(matrix, np.ndarray):
        rows = np.flatnonzero(~np.isfinite(matrix).all(axis=1))
    else:
        rows = matrix.indptr.searchsorted(np.flatnonzero(~np.isfinite(matrix.data)), "right") - 1
    return int(rows[0]) if len(rows) else None


def _untensor(output: Any) -> Any:
    if hasattr(output, "detach"):
        tensor = output.detach().cpu().to_dense()
        return (tensor.float() if tensor.element_size() < 4 else tensor).numpy()
    if isinstance(output, list | tuple) and output and hasattr(output[0], "detach"):
        return [_untensor(row) for row in output]
    return output


def dense(matrix: Matrix) -> np.ndarray:
    """Give a matrix as a NumPy array, whether or not it is sparse."""
    return matrix if isinstance(matrix, np.ndarray) else matrix.toarray()


def check_widths(matrices: Sequence[Matrix], more: Iterable[int] = ()) -> None:
    """Raise an error unless the matrices, and any `more` widths, are all of one width."""
    if len(widths := sorted({*more, *(matrix.shape[1] for matrix in matrices)})) > 1:
        raise AficionadosError(
            f"The model returned vectors of width {widths[0]} and of width {widths[-1]}. "
            "Their shape and their columns' meaning must be the same in every call."
        )


def stack(matrices: Sequence[Matrix]) -> Matrix:
    """Join matrices of one width, top to bottom. The result is sparse if any of them is."""
    check_widths(matrices)
    if any(map(sparse.issparse, matrices)):
        return sparse.vstack([sparse.csr_array(matrix) for matrix in matrices], format="csr")
    return np.concatenate(matrices)


def average(matrix: Matrix, groups: Sequence[Sequence[int]]) -> Matrix:
    """Give the mean of each group of rows, in float64."""
    sizes = np.array([len(group) for group in groups])
    used, columns = np.unique(np.concatenate(groups), return_inverse=True)
    shares = sparse.csr_array(
        (np.repeat(1 / sizes, sizes), columns, np.append(0, np.cumsum(sizes))),
        shape=(len(groups), len(used)),
    )
    if isinstance(matrix, np.ndarray):
        return shares @ matrix[used]
    narrowed, kept = narrow(matrix[used])
    means = shares @ narrowed
    return sparse.csr_array(
        (means.data, kept[means.indices], means.indptr), shape=(len(groups), matrix.shape[1])
    )


def cosines(a: Matrix, b: Matrix | None = None) -> np.ndarray:
    """Give the cosine of each row of `a` with each row of `b`, or of `a` itself, in float64.

    A cosine is NaN if either row is all zeros.
    """
    rows = a if b is None else stack([a, b])
    rows = (rows if isinstance(rows, np.ndarray) else narrow(rows)[0]).astype(np.float64)
    # Scaling first keeps the squares of very large or small values in range.
    largest = dense(abs(rows).max(axis=1))
    rows = rows / np.where(largest > 0, largest, 1)[:, None]
    rows = rows if isinstance(rows, np.ndarray) else sparse.csr_array(rows)
    norms = np.sqrt((rows * rows).sum(axis=1))
    norms[norms == 0] = np.nan
    left, right = slice(a.shape[0]), slice(0 if b is None else a.shape[0], None)
    products = dense(rows[left] @ rows[right].T)
    return np.clip(products / np.outer(norms[left], norms[right]), -1, 1)


def zero_rows(matrix: Matrix) -> np.ndarray:
    """Tell for each row whether it holds only zeros."""
    return (matrix != 0).sum(axis=1) == 0


def lengths(rows: Matrix) -> np.ndarray:
    """Give the Euclidean length of each row."""
    rows = rows.astype(np.float64)
    return np.sqrt((rows * rows).sum(axis=1))


def differ(a: Matrix, b: Matrix) -> bool:
    """Tell whether two matrices' rows differ by more than half precision explains.

    In bfloat16 most rows move by a hundredth of their length, and a rare one by a fifth.
    """
    check_widths([a, b])
    moved = lengths(a - b)
    between = lengths(a - a[np.roll(np.arange(a.shape[0]), 1)]).mean()
    allowed = max(0.08 * between, 0.01 * lengths(a).mean())
    return bool(np.median(moved) > allowed or moved.max() > 6 * allowed)


def misaligned(a: Matrix, b: Matrix) -> bool:
    """Tell whether rows `differ`, or were swapped although they are too alike for that to show."""
    check_widths([a, b])
    between = lengths(a - a[np.roll(np.arange(a.shape[0]), 1)]).mean()
    return differ(a, b) or lengths(a - b).mean() > max(between / 2, 1e-5 * lengths(a).mean())


def narrow(matrix: sparse.csr_array) -> tuple[sparse.csr_array, np.ndarray]:
    """Drop the empty columns, and give the matrix with the numbers of those that remain.

    SciPy's products take memory for every column, and a hashed space has millions.
    """
    kept, indices = np.unique(matrix.indices, return_inverse=True)
    shape = (matrix.shape[0], max(len(kept), 1))
    return sparse.csr_array((matrix.data, indices, matrix.indptr), shape=shape), kept
