"""Place items near those that they are like."""

import igraph
import numpy as np
from scipy import sparse
from scipy.linalg import orthogonal_procrustes

_NEIGHBORS = 5


def arrange(likeness: np.ndarray, pulls: np.ndarray) -> np.ndarray:
    """A place around the origin for each row of `likeness`, a symmetric matrix of values from 0 to 1.

    The layout is Kamada and Kawai's, from a start by multidimensional scaling. Of igraph's layouts these draw no random
    numbers, so the result is the same on every run, and the caller's generators are left alone. It is then turned to
    suit `pulls`, which has for each item the way in which things outside draw it; without any, it lies lengthwise.
    """
    count = len(likeness)
    likeness = likeness * (1 - np.eye(count))
    if not likeness.any():
        return _spiral(count) * np.sqrt(np.arange(count))[:, None]
    graph = _neighbor_graph(likeness)
    lengths = graph.es["length"]
    start = np.array(graph.layout_mds(graph.distances(weights=lengths)).coords)
    # Items with the same links would start at one point, from which no force could part them.
    start = start / start.std() * np.sqrt(count) / 5 + 0.05 * _spiral(count + 1)
    places = np.array(graph.layout_kamada_kawai(seed=start.tolist(), weights=lengths, maxiter=50 * count).coords)[:-1]
    places -= places.mean(axis=0)
    if pulls.any():
        return places @ orthogonal_procrustes(places, pulls)[0]
    places = places @ np.linalg.svd(places, full_matrices=False)[2].T
    return places * np.where(places[0] > 0, -1, 1)  # The first item, which is the largest, is towards the top left.


def communities(likeness: sparse.csr_array) -> list[np.ndarray]:
    """Sets of items that are alike, by greedy modularity, which needs no random numbers. The loners make one more."""
    links = sparse.triu(likeness).tocoo()
    graph = igraph.Graph(likeness.shape[0], np.column_stack(links.coords).tolist())
    labels = np.array(graph.community_fastgreedy(links.data.tolist()).as_clustering().membership)
    labels[np.bincount(labels)[labels] == 1] = -1
    return [np.flatnonzero(labels == label) for label in np.unique(labels)]


def _spiral(count: int) -> np.ndarray:
    """Directions that never repeat, as in a sunflower's head."""
    turns = np.arange(count) * np.pi * (3 - np.sqrt(5))
    return np.column_stack([np.cos(turns), np.sin(turns)])


def _neighbor_graph(likeness: np.ndarray) -> igraph.Graph:
    """Each item joined to those most like it, by edges that are shorter the more alike they are.

    A last vertex is joined to them all by long edges, so that the graph is connected.
    """
    count = len(likeness)
    source = np.repeat(np.arange(count), min(_NEIGHBORS, count))
    target = np.argsort(-likeness, axis=1, kind="stable")[:, :_NEIGHBORS].ravel()
    strength = likeness[source, target]
    linked = strength > 0
    lengths = (strength[linked] / strength.max()) ** -0.5
    to_last = 1.5 * np.median(lengths)
    edges = [*zip(source[linked].tolist(), target[linked].tolist(), strict=True), *((i, count) for i in range(count))]
    return igraph.Graph(count + 1, edges, edge_attrs={"length": [*lengths.tolist(), *[to_last] * count]})
