"""Group texts from the bottom up: many small groups by k-means, then joined by Ward's method.

With vectors, small groups are mostly of one subject. A split that keeps each of them whole cuts few subjects in two.
"""

import numpy as np

from cooc_graph import parallel
from cooc_graph.linear import sums_by_group, unit_rows
from cooc_graph.themes.clustering import groupings

_LEAST_TEXTS = 5  # in a small group, on average
_LEAST_SMALL_GROUPS = 3  # in a child


def merged_groupings(
    places: np.ndarray, count: int, leaves: int, restarts: int, random: np.random.Generator
) -> np.ndarray:
    """A row for each restart, with each text's group among `count`. They are joined from about as many as `leaves`."""
    small = max(min(max(leaves, _LEAST_SMALL_GROUPS * count), len(places) // _LEAST_TEXTS), count)

    def restart(own_random: np.random.Generator) -> np.ndarray:
        groups = np.unique(groupings(places, small, 1, own_random)[0], return_inverse=True)[1]
        sizes = np.bincount(groups)
        return ward(sums_by_group(places, groups, len(sizes)) / sizes[:, None], sizes, count)[groups]

    return np.array(list(parallel.local().map(restart, random.spawn(restarts))), np.int32)


def ward(centres: np.ndarray, sizes: np.ndarray, count: int) -> np.ndarray:
    """Join groups until `count` are left, each time the two that add least to the sum of squares. Gives their numbers.

    >>> ward(np.array([[0.0], [1.0], [3.0]]), np.array([1, 1, 1]), 2).tolist()
    [0, 0, 1]
    >>> ward(np.array([[0.0], [1.0], [3.0]]), np.array([50, 50, 1]), 2).tolist()
    [0, 1, 1]
    """
    centres, sizes, joined = centres.astype(float), sizes.astype(float), np.arange(len(sizes))

    def costs_of(group: int) -> np.ndarray:
        costs = sizes * sizes[group] / (sizes + sizes[group]) * ((centres - centres[group]) ** 2).sum(axis=1)
        costs[sizes == 0] = costs[group] = np.inf
        return costs

    costs = np.array([costs_of(group) for group in range(len(sizes))])
    for _ in range(len(sizes) - count):
        kept, gone = divmod(int(costs.argmin()), len(sizes))
        centres[kept] = np.average(centres[[kept, gone]], axis=0, weights=sizes[[kept, gone]])
        sizes[kept], sizes[gone], joined[joined == gone] = sizes[kept] + sizes[gone], 0, kept
        costs[gone] = costs[:, gone] = np.inf
        costs[kept] = costs[:, kept] = costs_of(kept)
    return np.unique(joined, return_inverse=True)[1]


def recentred(places: np.ndarray, groups: np.ndarray, count: int) -> np.ndarray:
    """`groups` after a step of spherical k-means."""
    return (places @ unit_rows(sums_by_group(places, groups, count)).T).argmax(axis=1)
