"""The graph as the walks see it: undirected, and without the terms that can be in no topic."""

import igraph
import numpy as np

from cooc_graph.graph.graph import Edges
from cooc_graph.ragged import Ragged


def undirected(edges: Edges, terms: int, connectivity: float) -> tuple[Ragged, np.ndarray]:
    """Each term's neighbours in rising order, and beside each the greater support of the two directions.

    Above a connectivity of 0.5 every member of a topic touches two others, so only the graph's 2-core is kept.
    """
    low, high = np.minimum(edges.source, edges.target), np.maximum(edges.source, edges.target)
    pairs, pair_of = np.unique(low.astype(np.int64) * terms + high, return_inverse=True)
    support = np.zeros(len(pairs))
    np.maximum.at(support, pair_of, edges.support)
    ends = np.column_stack(np.divmod(pairs, max(terms, 1)))
    cores = np.array(igraph.Graph(terms, ends).coreness(), int)
    in_core = cores[ends].min(axis=1) > (connectivity > 0.5)
    low, high = ends[in_core].T
    source, target = np.concatenate([high, low]), np.concatenate([low, high])
    order = np.argsort(source * terms + target)
    return Ragged.from_sizes(np.bincount(source, minlength=terms), target[order]), np.tile(support[in_core], 2)[order]
