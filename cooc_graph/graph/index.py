"""Turn lists of lists inside out: from each document's terms to each term's documents."""

import numpy as np

from cooc_graph.kernels import kernel
from cooc_graph.ragged import Ragged
from cooc_graph.shards import Shards


def invert(rows: Ragged, width: int) -> tuple[Ragged, np.ndarray]:
    """For each value below `width`, the rows that hold it, in order; and beside each, its place in `rows.values`.

    Higher values are passed over.
    """
    size = np.count_nonzero(rows.values < width)
    inverse, places = Ragged(np.zeros(width + 1, np.int64), np.empty(size, np.int32)), np.empty(size, np.int32)
    _invert(rows, inverse, places)
    return inverse, places


def holders_of(shards: Shards[Ragged], wanted: np.ndarray) -> Ragged:
    """For each value, the rows of all `shards` that hold it, in order; or none if it is not `wanted`."""
    sizes = shards.add_up(Ragged.add_tally, len(wanted), np.int64) * wanted
    holders = Ragged.from_sizes(sizes, np.empty(sizes.sum(), np.int32))
    next_of = holders.starts.copy()
    for first, rows in zip(shards.starts.tolist(), shards, strict=False):
        _append(rows, first, wanted, next_of, holders.values)
    return holders


@kernel
def _append(rows: Ragged, first: int, wanted: np.ndarray, next_of: np.ndarray, holders: np.ndarray) -> None:
    for row in range(len(rows.starts) - 1):
        for place in range(rows.starts[row], rows.starts[row + 1]):
            value = np.uint32(rows.values[np.uint64(place)])
            if wanted[value]:
                holders[next_of[value]] = first + row
                next_of[value] += 1


@kernel
def _invert(rows: Ragged, inverse: Ragged, places: np.ndarray) -> None:
    ends, width = inverse.starts, len(inverse.starts) - 1
    for value in rows.values:
        ends[min(value, width)] += value < width
    for value in range(1, len(ends)):
        ends[value] += ends[value - 1]
    for row in range(len(rows.starts) - 2, -1, -1):
        for place in range(rows.starts[row + 1] - 1, rows.starts[row] - 1, -1):
            value = rows.values[place]
            if value < width:
                ends[value] -= 1
                inverse.values[ends[value]], places[ends[value]] = row, place
