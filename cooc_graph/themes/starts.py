"""Where a split starts, and into how many parts: groups of documents in the leading eigenvectors of their network.

From a random start, EM settles on sets of stock phrases, and the likeliest of many such runs is no better.
"""

import numpy as np
from scipy import sparse

_DIMENSIONS = 20
_POWER_STEPS = 12
_GROUPING_STEPS = 20
_MOST_POINTS = 5000
_SHARP_DROP = 4
_MODULARITY_KEPT = 2 / 3
_MARGIN_OVER_CHANCE = 1.25


def embed(words: sparse.csr_array, random: np.random.Generator) -> np.ndarray:
    """Each document as a unit vector: the sum of its words' places in the leading eigenvectors."""
    return _unit(words @ _spectrum(words, random)[1])


def has_structure(words: sparse.csr_array, random: np.random.Generator) -> bool:
    """Whether words go together clearly more than they do when they are dealt out to the documents at random."""
    dealt = sparse.csr_array((words.data, random.permutation(words.indices), words.indptr), words.shape, copy=True)
    dealt.sum_duplicates()
    return _spectrum(words, random)[0] > _MARGIN_OVER_CHANCE * _spectrum(dealt.sign(), random)[0]


def choose_count(points: np.ndarray, most: int, random: np.random.Generator) -> int:
    """How many groups the points fall into, from 2 to `most`.

    That is the first number beyond which a further group explains far less. Real corpora seldom have one, and get the
    finest grouping that keeps most of the best modularity, where two points are linked by their cosine.
    """
    points = random.permutation(points)[:_MOST_POINTS]
    centred = points - points.mean(axis=0)

    def quality(count: int) -> tuple[float, float]:
        groups = group(points, count, random)
        fit = np.linalg.norm(_sums(points, groups, count), axis=1).sum()
        return fit**2, np.square(_sums(centred, groups, count)).sum()

    fits, modularities = np.array([max(quality(count) for _ in range(3)) for count in range(1, most + 2)]).T
    gains = np.diff(fits)
    for count in range(2, most + 1):
        if gains[count - 2] > _SHARP_DROP * gains[count - 1 :].max():
            return count
    return max(2, 1 + int(np.flatnonzero(modularities[:most] >= _MODULARITY_KEPT * modularities[:most].max())[-1]))


def group(points: np.ndarray, count: int, random: np.random.Generator) -> np.ndarray:
    """Each point's group by spherical k-means, from centres that are drawn far apart."""
    some = points[random.permutation(len(points))[:_MOST_POINTS]]
    centres = some[:1]
    while len(centres) < count:
        distance = np.square(some.any(axis=1) - (some @ centres.T).max(axis=1))
        centres = np.vstack([centres, some[np.argmax(distance / random.exponential(size=len(some)))]])
    for _ in range(_GROUPING_STEPS):
        centres = _unit(_sums(some, (some @ centres.T).argmax(axis=1), count))
    return (points @ centres.T).argmax(axis=1)


def _spectrum(words: sparse.csr_array, random: np.random.Generator) -> tuple[float, np.ndarray]:
    """The highest eigenvalue of the normalised network of words after the trivial one, and each word's place."""
    df = words.sum(axis=0)[:, None]
    degree = (words.T @ (words.sum(axis=1) - 1))[:, None]
    # The added constant keeps a few rare words that always go together from taking an eigenvector.
    scale = 1 / np.sqrt(degree + degree.mean() + 1)

    def times_network(vectors: np.ndarray) -> np.ndarray:
        scaled = (scale * vectors).astype(np.float32)
        chance = degree * (degree * scaled).sum(axis=0) / (degree.sum() + 1e-9)
        return scale * (words.T @ (words @ scaled) - df * scaled - chance)

    basis = random.standard_normal((words.shape[1], _DIMENSIONS))
    for _ in range(_POWER_STEPS):
        basis = times_network(basis)
        lengths, directions = np.linalg.eigh(basis.T @ basis)
        basis = basis @ (directions / np.sqrt(np.maximum(lengths, 1e-9 * lengths[-1] + 1e-30)))
    values, directions = np.linalg.eigh(basis.T @ times_network(basis))
    return values[-1], (scale * (basis @ directions) * np.maximum(values, 0)).astype(np.float32)


def _sums(points: np.ndarray, groups: np.ndarray, count: int) -> np.ndarray:
    return np.eye(count, dtype=points.dtype)[groups].T @ points


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-30)
