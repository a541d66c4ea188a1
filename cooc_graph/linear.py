"""Products of matrices, as kernels. BLAS has threads of its own, which would ignore ours and could change rounding.

Where its speed is needed, it is held to one.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from threading import Lock

import numpy as np
from scipy import sparse
from threadpoolctl import threadpool_limits

from cooc_graph.kernels import kernel

_WHOLE = np.float32(2**32)
_LEAST_VARIANCE = 1e-4

_turn, _limit, _holders = Lock(), ExitStack(), 0


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """The limit is the whole process's, so it stays until the last of our threads that need it is done."""
    global _holders
    with _turn:
        if not _holders:
            _limit.enter_context(threadpool_limits(1, "blas"))
        _holders += 1
    try:
        yield
    finally:
        with _turn:
            _holders -= 1
            if not _holders:
                _limit.close()


def whitened(rows: np.ndarray, spread: np.ndarray, shrinkage: float) -> np.ndarray:
    """`rows` times the inverse of the covariance of the centred points `spread`. This needs `one_blas_thread`.

    The covariance is moved towards that of a sphere by `shrinkage`, and further the fewer the points are.
    """
    count, width = spread.shape
    covariance, shrinkage = (spread.T @ spread).astype(float) / count, min(1, shrinkage + width / (width + count))
    variance = max(shrinkage * np.trace(covariance) / width, _LEAST_VARIANCE)
    return np.linalg.solve((1 - shrinkage) * covariance + variance * np.eye(width), rows.T).T


def times(left: np.ndarray | sparse.csr_array, right: np.ndarray) -> np.ndarray:
    """`left @ right` in single precision. It is fastest where `right` has many columns."""
    right = np.ascontiguousarray(right, np.float32)
    product = np.zeros((left.shape[0], right.shape[1]), np.float32)
    if isinstance(left, np.ndarray):
        _add_dense(np.ascontiguousarray(left, np.float32), right, product)
    else:
        _add_sparse(*arrays_of(left), right, product)
    return product


def row_products(left: np.ndarray, rows: np.ndarray, right: np.ndarray) -> np.ndarray:
    """`left[rows] @ right.T`, for a `right` of few rows. No product depends on which others are asked for."""
    pairs = np.repeat(rows, len(right)), np.tile(np.arange(len(right)), len(rows))
    return pair_products(left, right, *pairs).reshape(len(rows), len(right))


def pair_products(left: np.ndarray, right: np.ndarray, left_rows: np.ndarray, right_rows: np.ndarray) -> np.ndarray:
    """The dot product of each of `left_rows` with the one of `right_rows` that is beside it."""
    left, right = (np.require(matrix, np.float32, ["C", "W"]) for matrix in (left, right))
    return _pair_products(left, right, left_rows.astype(np.int64), right_rows.astype(np.int64))


def arrays_of(matrix: sparse.csr_array) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Where each row starts, its columns and its values, always in the same types, so that a kernel compiles once."""
    return (
        matrix.indptr.astype(np.int64),
        matrix.indices.astype(np.int32, copy=False),
        matrix.data.astype(np.float32, copy=False),
    )


def unit_rows(vectors: np.ndarray) -> np.ndarray:
    return vectors / (np.sqrt(np.einsum("ij,ij->i", vectors, vectors))[:, None] + np.float32(1e-20))


def sums_by_group(rows: np.ndarray, groups: np.ndarray, count: int) -> np.ndarray:
    """For each of `count` groups, the sum of its `rows`."""
    members = sparse.csr_array((np.ones(len(groups)), (groups, np.arange(len(groups)))), (count, len(groups)))
    return times(members, rows)


def principal_axes(vectors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The rows' sum of squares along each principal axis, the greatest first, and the axes as columns."""
    spreads, axes = np.linalg.eigh(times(vectors.T, vectors).astype(float))
    return np.maximum(spreads[::-1], 0), axes[:, ::-1]


def principal_spreads(vectors: np.ndarray) -> np.ndarray:
    """The first half of `principal_axes`. This way wakes no threads of BLAS, which would spin after each small call."""
    return np.linalg.svd(times(vectors.T, vectors).astype(float), compute_uv=False)


@kernel
def _add_dense(left: np.ndarray, right: np.ndarray, product: np.ndarray) -> None:
    for row in range(left.shape[0]):
        for inner in range(left.shape[1]):
            factor = left[row, inner]
            for column in range(right.shape[1]):
                product[row, column] += factor * right[inner, column]


@kernel
def _pair_products(left: np.ndarray, right: np.ndarray, left_rows: np.ndarray, right_rows: np.ndarray) -> np.ndarray:
    """The terms are summed as whole numbers, which may be done in any order, and so several at a time."""
    products = np.empty(len(left_rows))
    for pair in range(len(left_rows)):
        one, other, total = left[left_rows[pair]], right[right_rows[pair]], np.int64(0)
        for i in range(len(one)):
            total += np.int64(one[i] * other[i] * _WHOLE)
        products[pair] = total / _WHOLE
    return products


@kernel
def _add_sparse(
    starts: np.ndarray, columns: np.ndarray, values: np.ndarray, right: np.ndarray, product: np.ndarray
) -> None:
    for row in range(len(starts) - 1):
        for i in range(starts[row], starts[row + 1]):
            factor, inner = values[i], np.uint32(columns[i])
            for column in range(right.shape[1]):
                product[row, column] += factor * right[inner, column]
