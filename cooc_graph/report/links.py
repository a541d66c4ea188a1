"""The edges as the page draws them: among a topic's terms, and around a term."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from cooc_graph.graph.graph import Edges
from cooc_graph.terms.vocabulary import Vocabulary

_STRONGEST = 9


class Links:
    """The edges without direction. As in the query `pyramid`, a pair has the greater of its two supports.

    A term that no document has, as happens within a part of the corpus, has no edges.
    """

    def __init__(self, edges: Edges, vocabulary: Vocabulary) -> None:
        kept = (vocabulary.df[edges.source] > 0) & (vocabulary.df[edges.target] > 0)
        directed = csr_array((edges.support[kept], (edges.source[kept], edges.target[kept])), (len(vocabulary),) * 2)
        self._support = directed.maximum(directed.T).tocsr()
        self._alphabetical = np.argsort(sorted(range(len(vocabulary)), key=vocabulary.names.__getitem__))

    def among(self, terms: Sequence[int]) -> str:
        """A digit of strength for each of the pairs (1, 0), (2, 0), (2, 1), (3, 0)... It is 0 if there is no edge."""
        later, earlier = np.array(terms)[np.array(np.tril_indices(len(terms), -1))]
        return "".join(map(str, _strengths(self._support[later, earlier])))

    def around(self, term: int, limit: int) -> list[int]:
        """A term's closest neighbours, each as ten times its number plus a digit of strength."""
        row = slice(*self._support.indptr[term : term + 2])
        if row.start == row.stop:
            return []
        neighbors, support = self._support.indices[row], self._support.data[row]
        closest = np.lexsort((self._alphabetical[neighbors], -support))[:limit]
        return (10 * neighbors[closest] + _strengths(support[closest])).tolist()


def _strengths(support: np.ndarray) -> np.ndarray:
    return np.ceil(_STRONGEST * np.sqrt(support / (support.max(initial=0) or 1))).astype(int)
