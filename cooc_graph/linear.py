"""Products of matrices, as kernels. BLAS has threads of its own, which would ignore ours and could change rounding."""

import numpy as np
from scipy import sparse

from cooc_graph.kernels import kernel


def times(left: np.ndarray | sparse.csr_array, right: np.ndarray) -> np.ndarray:
    """`left @ right` in single precision. It is fastest where `right` has many columns."""
    right = np.ascontiguousarray(right, np.float32)
    product = np.zeros((left.shape[0], right.shape[1]), np.float32)
    if isinstance(left, np.ndarray):
        _add_dense(np.ascontiguousarray(left, np.float32), right, product)
    else:
        _add_sparse(*arrays_of(left), right, product)
    return product


def arrays_of(matrix: sparse.csr_array) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Where each row starts, its columns and its values, always in the same types, so that a kernel compiles once."""
    return (
        matrix.indptr.astype(np.int64),
        matrix.indices.astype(np.int32, copy=False),
        matrix.data.astype(np.float32, copy=False),
    )


def unit_rows(vectors: np.ndarray) -> np.ndarray:
    return vectors / (np.sqrt(np.einsum("ij,ij->i", vectors, vectors))[:, None] + np.float32(1e-20))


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
def _add_sparse(
    starts: np.ndarray, columns: np.ndarray, values: np.ndarray, right: np.ndarray, product: np.ndarray
) -> None:
    for row in range(len(starts) - 1):
        for i in range(starts[row], starts[row + 1]):
            factor, inner = values[i], np.uint32(columns[i])
            for column in range(right.shape[1]):
                product[row, column] += factor * right[inner, column]
