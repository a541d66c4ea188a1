"""Where a split starts, and into how many parts: groups of documents in the leading eigenvectors of their network.

From a random start, EM settles on sets of stock phrases, and the likeliest of many such runs is no better.
"""

import numpy as np
from scipy import sparse

from cooc_graph.kernels import kernel

_DIMENSIONS = 20
_POWER_STEPS = 12
_GROUPING_STEPS = 20
_MOST_POINTS = 5000
_SHARP_DROP = 4
_MODULARITY_KEPT = 0.55


def embed(words: sparse.csr_array, random: np.random.Generator) -> np.ndarray:
    """Each document as a unit vector: the sum of its words' places in the leading eigenvectors."""
    return _unit(words @ _spectrum(words, random)[1])


def structure(words: sparse.csr_array, random: np.random.Generator) -> float:
    """How many times more strongly words go together than when they are dealt out to the documents at random."""
    dealt = sparse.csr_array((words.data, random.permutation(words.indices), words.indptr), words.shape, copy=True)
    dealt.sum_duplicates()
    return _spectrum(words, random)[0] / max(_spectrum(dealt.sign(), random)[0], 1e-3)


def choose_count(points: np.ndarray, most: int, most_if_unclear: int, random: np.random.Generator) -> int:
    """How many groups the points fall into, from 2 to `most`.

    That is the first number beyond which a further group explains far less. Where there is none, as in most real
    corpora, it is the highest that keeps most of the best modularity, with two points linked by their cosine.
    """
    points = _some(points, random)

    def quality(count: int) -> tuple[float, float]:
        groups, sums = _assign(points, _centres(points, count, random))
        expected = np.outer(np.bincount(groups, minlength=count), points.mean(axis=0))
        return np.linalg.norm(sums, axis=1).sum() ** 2, np.square(sums - expected).sum()

    fits, modularities = np.array([max(quality(count) for _ in range(3)) for count in range(1, most + 2)]).T
    gains = np.diff(fits)
    for count in range(2, most + 1):
        if gains[count - 2] > _SHARP_DROP * gains[count - 1 :].max():
            return count
    modularities = modularities[1 : max(2, most_if_unclear)]
    return 2 + int(np.flatnonzero(modularities >= _MODULARITY_KEPT * modularities.max())[-1])


def group(points: np.ndarray, count: int, random: np.random.Generator) -> np.ndarray:
    """Each point's group, by spherical k-means."""
    return _assign(points, _centres(_some(points, random), count, random))[0]


def _some(points: np.ndarray, random: np.random.Generator) -> np.ndarray:
    return points[random.permutation(len(points))[:_MOST_POINTS]]


def _centres(points: np.ndarray, count: int, random: np.random.Generator) -> np.ndarray:
    """Draw centres far apart, as k-means++ does, and move each to the middle of its points."""
    distance, chosen = 2.0 * points.any(axis=1), []
    for _ in range(count):
        chosen.append(np.argmax(distance**2 / random.exponential(size=len(points))))
        distance = np.minimum(distance, 1 - (points * points[chosen[-1]]).sum(axis=1))
    centres = points[chosen]
    for _ in range(_GROUPING_STEPS):
        centres = _unit(_assign(points, centres)[1])
    return centres


@kernel
def _assign(points: np.ndarray, centres: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each point's nearest centre, and the sum of each centre's points."""
    groups, sums = np.zeros(len(points), np.int32), np.zeros(centres.shape, np.float32)
    for point in range(len(points)):
        nearest = np.float32(-np.inf)
        for centre in range(len(centres)):
            cosine = np.float32(0)
            for axis in range(_DIMENSIONS):
                cosine += points[point, axis] * centres[centre, axis]
            if cosine > nearest:
                groups[point], nearest = centre, cosine
        for axis in range(_DIMENSIONS):
            sums[groups[point], axis] += points[point, axis]
    return groups, sums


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
        lengths, directions = np.linalg.eigh(_times(basis.T, basis))
        basis = _times(basis, directions / np.sqrt(np.maximum(lengths, 1e-9 * lengths[-1] + 1e-30)))
    values, directions = np.linalg.eigh(_times(basis.T, times_network(basis)))
    return values[-1], (scale * _times(basis, directions) * np.maximum(values, 0)).astype(np.float32)


def _times(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """`left @ right` without BLAS, whose own threads would ignore ours and could change the rounding."""
    return np.einsum("ij,jk->ik", left, right)


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-30)
