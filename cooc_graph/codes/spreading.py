"""From a few examples to every document's *fit* to each code: its score, in standard deviations of the corpus's.

A `graph` links each document to its nearest, with weights that sum to 1.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from cooc_graph.codes.regression import ridge
from cooc_graph.linear import times

_FIRST_SPREAD = 15, 0.95


class Examples(NamedTuple):
    """Two masks of documents by codes: the examples, and the counter-examples."""

    inside: np.ndarray
    outside: np.ndarray

    def known(self) -> np.ndarray:
        """Where the answer is taken as known. An example of one code is a counter-example of the others."""
        return self.inside.any(axis=1, keepdims=True) | self.outside


def first_fits(rows: sparse.csr_array, graph: sparse.csr_array, examples: Examples) -> np.ndarray:
    """The fits by ridge regression on the examples alone, spread among neighbours."""
    known = examples.known()
    labelled = np.flatnonzero(known.any(axis=1))
    some = rows[labelled]
    weights = ridge(some, some.T.tocsr(), examples.inside[labelled], known[labelled])
    return spread(graph, times(rows, weights), *_FIRST_SPREAD)


def spread(graph: sparse.csr_array, scores: np.ndarray, steps: int, part: float) -> np.ndarray:
    """Each document's `scores` as fits, after `steps` in which its neighbours' count for this `part`."""
    blend = own = _standardized(scores)
    for _ in range(steps):
        blend = part * times(graph, blend) + (1 - part) * own
    return _standardized(blend)


def _standardized(scores: np.ndarray) -> np.ndarray:
    return (scores - scores.mean(axis=0)) / (scores.std(axis=0) + 1e-9)
