"""What vectors add to the grouping of texts: more neighbours, better places, and evidence for the classifiers.

These are large products of dense matrices, so they use BLAS, and the caller must be in `one_blas_thread`.
"""

from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from cooc_graph import parallel
from cooc_graph.kernels import kernel
from cooc_graph.linear import pair_products, row_products, unit_rows, whitened
from cooc_graph.themes.classifier import Discriminant
from cooc_graph.themes.neighbors import NEIGHBORS, keep_nearer

# These were set by how well themes' documents match people's labels: see docs/quality.md.
_DIMENSIONS = 128
# A model reads all of a short text, whose words are few; and only parts of a long one, whose words tell much.
_CUES_IN_A_TEXT, _SHARE_OF_WORDS = (25, 60), (0, 0.35)
_SHRINKAGE = 0.2
_LEAST_AGREEMENT = 0.1  # The mean cosine of texts that are neighbours by their words. Real vectors have 0.3 or more.
_MOST_LINKS_TESTED = 50_000
_TRUST = 0.3  # A vector's log odds count this much beside those of the cues.
_ROWS_IN_A_TASK = 256


class Reach(NamedTuple):
    """How near a text must be to one of the top themes' `centres` to belong by its vector alone: the `least` cosine."""

    centres: np.ndarray
    least: float

    def covers(self, vectors: np.ndarray) -> np.ndarray:
        return row_products(vectors, np.arange(len(vectors)), self.centres).max(axis=1) >= self.least


class Meaning(NamedTuple):
    """The sample's texts along the principal `axes` of their vectors, measured from their `mean`.

    `vectors` has a row for each document of the corpus, and `documents` has each text's, in rising order. So a long
    document's sections all have its vector. Methods take `rows` of the sample.
    """

    vectors: np.ndarray
    coordinates: np.ndarray
    documents: np.ndarray
    mean: np.ndarray
    axes: np.ndarray

    @classmethod
    def of(cls, vectors: np.ndarray, documents: np.ndarray) -> Self:
        mean = vectors[documents].mean(axis=0, dtype=float).astype(np.float32)
        centred = vectors[documents] - mean
        axes = np.linalg.eigh((centred.T @ centred).astype(float))[1][:, ::-1][:, :_DIMENSIONS].astype(np.float32)
        return cls(vectors, centred @ axes, documents, mean, axes)

    def vectors_of(self, rows: np.ndarray) -> np.ndarray:
        return self.vectors[self.documents[rows]]

    def agrees_with(self, rows: np.ndarray, by_words: sparse.csr_array) -> bool:
        """Whether texts of different documents that are linked `by_words` are alike by their vectors too."""
        one, other = (rows[ends[:: 1 + by_words.nnz // _MOST_LINKS_TESTED]] for ends in by_words.nonzero())
        apart, points = self.documents[one] != self.documents[other], unit_rows(self.coordinates)
        return pair_products(points, points, one[apart], other[apart]).sum() > _LEAST_AGREEMENT * apart.sum()

    def neighbor_graph(self, rows: np.ndarray) -> sparse.csr_array:
        """A symmetric matrix that links each document's first text to those of the nearest documents, by cosine."""
        firsts = np.flatnonzero(np.diff(self.documents[rows], prepend=-1))
        points, count = unit_rows(self.coordinates[rows[firsts]]), len(rows)
        nearest, cosines = np.zeros((len(firsts), NEIGHBORS), np.int32), np.zeros((len(firsts), NEIGHBORS), np.float32)

        def search(first: int) -> None:
            some = slice(first, first + _ROWS_IN_A_TASK)
            _keep_nearest(points[some] @ points.T, first, nearest[some], cosines[some])

        list(parallel.local().map(search, range(0, len(firsts), _ROWS_IN_A_TASK)))
        links = sparse.csr_array((cosines.ravel(), (firsts.repeat(NEIGHBORS), firsts[nearest.ravel()])), (count, count))
        return links + links.T

    def places(self, rows: np.ndarray, by_words: np.ndarray, cues_in_a_text: float) -> np.ndarray:
        """Each text's place by its vector, beside its place `by_words`. A vector is shared among its sections."""
        sections = np.bincount(self.documents)[self.documents[rows], None].astype(np.float32)
        share = np.float32(1 - np.interp(cues_in_a_text, _CUES_IN_A_TEXT, _SHARE_OF_WORDS)) / sections
        by_vector = np.sqrt(share) * unit_rows(self.coordinates[rows])
        return by_vector if (share == 1).all() else np.hstack([by_vector, np.sqrt(1 - share) * by_words])

    def discriminant(self, rows: np.ndarray, groups: np.ndarray, count: int) -> Discriminant:
        """Fisher's linear discriminant of the `groups` of these `rows`, for vectors as they come."""
        middle = self.coordinates[rows].mean(axis=0)
        points, members = self.coordinates[rows] - middle, np.eye(count, dtype=np.float32)[groups]
        centres = members.T @ points / np.maximum(members.sum(axis=0), 1)[:, None]
        solved = whitened(centres, points - centres[groups], _SHRINKAGE)
        directions = (_TRUST * self.axes @ solved.T).astype(np.float16)  # As they are stored.
        halfway = self.mean + (middle + centres / 2) @ self.axes.T
        return Discriminant(directions, -np.einsum("ij,ji->i", halfway, directions.astype(float)).round(3))

    def reach(self, groups: list[np.ndarray]) -> Reach:
        """The reach of the top themes, which have these rows: halfway from a text's own centre to the others."""
        centres = unit_rows(np.array([self.vectors_of(rows).mean(axis=0) for rows in groups])).astype(np.float16)
        cosines = np.sort(row_products(self.vectors, self.documents[np.concatenate(groups)], centres))
        halfway = float(cosines[:, -1].mean() + cosines[:, :-1].mean()) / 2
        return Reach(centres, max(round(halfway, 3), 0.001))  # A blank, which has 0, is never within it.


@kernel
def _keep_nearest(all_cosines: np.ndarray, first: int, nearest: np.ndarray, cosines: np.ndarray) -> None:
    """For each row, which is that of text `first` and on, the other texts with the highest cosines above 0."""
    count, last = all_cosines.shape[1], nearest.shape[1] - 1
    for row in range(len(all_cosines)):
        # Each text starts after itself, so that ties do not all go to the corpus's first texts.
        for step in range(first + row + 1, first + row + count):
            other = np.uint32(step - count * (step >= count))
            if all_cosines[row, other] > cosines[row, last]:
                keep_nearer(nearest[row], cosines[row], other, all_cosines[row, other])
