"""The shape of the graph, and how far it is from a random one (Madani and Yu 2011, sections 3.7 and 4.1.6)."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import gammaln, xlogy

from cooc_graph.graph.graph import Graph, as_igraph
from cooc_graph.topics.topic import Topic


class Structure(NamedTuple):
    """The graph with directions ignored.

    `degrees` has an entry for every term. `components` has the sizes of the connected parts, largest first, without
    the terms that have no edge. `clustering` is the chance that two neighbours of a term are neighbours too.
    """

    degrees: np.ndarray
    components: np.ndarray
    clustering: float

    @property
    def linked(self) -> int:
        return int(self.components.sum())

    @property
    def edges(self) -> int:
        return int(self.degrees.sum()) // 2

    @property
    def density(self) -> float:
        """The chance that two linked terms are neighbours, which is also the clustering of a random graph."""
        return 2 * self.edges / max(self.linked * (self.linked - 1), 1)


def structure(graph: Graph) -> Structure:
    network = as_igraph(len(graph.vocabulary), graph.edges.source, graph.edges.target).simplify()
    sizes = np.bincount(np.array(network.connected_components().membership, int))
    return Structure(
        np.array(network.degree(), int), np.sort(sizes[sizes > 1])[::-1], network.transitivity_undirected("zero")
    )


def expected_by_chance(topics: Sequence[Topic], shape: Structure) -> np.ndarray:
    """For each topic, the log10 of a bound on how many sets as large and as dense a random graph would hold.

    The random graph has the same numbers of linked terms n and of edges, so each pair is joined with the chance p. For
    s terms with e edges the bound is C(n, s) C(C(s, 2), e) p^e.
    """
    sizes = np.array([topic.size for topic in topics])
    pairs = sizes * (sizes - 1) / 2
    edges = np.round(pairs * [topic.density for topic in topics])
    return (_log_choices(shape.linked, sizes) + _log_choices(pairs, edges) + xlogy(edges, shape.density)) / np.log(10)


def _log_choices(among: np.ndarray | int, chosen: np.ndarray) -> np.ndarray:
    return gammaln(among + 1) - gammaln(chosen + 1) - gammaln(among - chosen + 1)
