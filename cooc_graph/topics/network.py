"""The graph as the walks see it: undirected, with a strength on each edge."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from cooc_graph.graph.association import associations
from cooc_graph.graph.graph import Edges, as_igraph
from cooc_graph.kernels import kernel
from cooc_graph.ragged import Ragged


class Network(NamedTuple):
    """Each term's neighbours in rising order, with each edge's strength beside it; and each term's core number."""

    neighbors: Ragged
    strengths: np.ndarray
    cores: np.ndarray


def undirected(edges: Edges, df: np.ndarray, document_count: int) -> Network:
    """Terms are neighbours if they have an edge either way. The direction with more support gives the strength."""
    # Edges were counted without repeated passages, which gives a source's df back.
    term_count, df = len(df), df.astype(float)
    df[edges.source] = np.round(edges.support / edges.weight)
    neighbors, support = _either_way(edges, term_count)
    source, target = neighbors.owners(), neighbors.values
    cores = np.array(as_igraph(term_count, source[source < target], target[source < target]).coreness())
    return Network(neighbors, associations(support, df[source], df[target], document_count), cores)


def _either_way(edges: Edges, term_count: int) -> tuple[Ragged, np.ndarray]:
    """Each term's neighbours, and beside each the greater support of the two directions."""
    support = sparse.csr_array((edges.support, (edges.source, edges.target)), (term_count, term_count))
    both = support.maximum(support.T)
    both.sort_indices()
    return Ragged.from_sizes(np.diff(both.indptr), both.indices), both.data


@kernel
def densities(sets: Ragged, neighbors: Ragged) -> np.ndarray:
    """For each set, the share of its pairs of terms that are neighbours."""
    shares, inside = np.zeros(len(sets.starts) - 1), np.zeros(len(neighbors.starts), np.bool_)
    for number in range(len(shares)):
        terms = sets.values[sets.starts[number] : sets.starts[number + 1]]
        for term in terms:
            inside[term] = True
        ends = 0
        for term in terms:
            for i in range(neighbors.starts[term], neighbors.starts[term + 1]):
                ends += inside[np.uint32(neighbors.values[np.uint64(i)])]
        for term in terms:
            inside[term] = False
        shares[number] = ends / (len(terms) * (len(terms) - 1))
    return shares
