"""Turn lists of lists inside out: from each document's terms to each term's documents."""

import numpy as np

from cooc_graph.kernels import kernel
from cooc_graph.ragged import Ragged


def invert(rows: Ragged, width: int) -> tuple[Ragged, np.ndarray]:
    """For each value below `width`, the rows that hold it, in order; and beside each, its place in `rows.values`."""
    inverse = Ragged(np.zeros(width + 1, np.int64), np.empty(len(rows.values), np.int32))
    places = np.empty(len(rows.values), np.int32)
    _invert(rows, inverse, places)
    return inverse, places


@kernel
def _invert(rows: Ragged, inverse: Ragged, places: np.ndarray) -> None:
    ends = inverse.starts
    for value in rows.values:
        ends[value] += 1
    for value in range(1, len(ends)):
        ends[value] += ends[value - 1]
    for row in range(len(rows.starts) - 2, -1, -1):
        for place in range(rows.starts[row + 1] - 1, rows.starts[row] - 1, -1):
            value = rows.values[place]
            ends[value] -= 1
            inverse.values[ends[value]], places[ends[value]] = row, place
