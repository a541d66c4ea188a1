"""Where each term occurs in a shard, and the text around some terms in all shards."""

from typing import NamedTuple

import numpy as np

from cooc_graph.graph.index import invert
from cooc_graph.kernels import kernel
from cooc_graph.ragged import Ragged
from cooc_graph.shards import Shards


class Occurrences(NamedTuple):
    """Documents as term numbers; and for each term, the document and the place of each of its occurrences."""

    sequences: Ragged
    documents: Ragged
    places: np.ndarray

    @classmethod
    def of(cls, sequences: Ragged, term_count: int) -> "Occurrences":
        return cls(sequences, *invert(sequences, term_count))


def excerpts(shards: Shards[Occurrences], terms: tuple[int, int], reach: int, costs: np.ndarray) -> Occurrences:
    """The occurrences of the `terms` from a first up to a last, with the same words within `reach` of each.

    What is near one term in one document is a document of the result. `costs` is as `add_costs` gives it.
    """
    own = slice(*terms)
    uses = np.zeros(costs.shape[1], np.int64)
    uses[own], count = costs[0, own], costs[0, own].sum()
    sequences = Ragged(np.zeros(count + 1, np.int64), np.empty(costs[1, own].sum(), np.int32))
    found = Occurrences(sequences, Ragged.from_sizes(uses, np.empty(count, np.int32)), np.empty(count, np.int32))
    next_of, made = found.documents.starts.copy(), 0
    for shard in shards:
        made = _copy_windows(terms, shard, reach, found, next_of, made)
    return found


def add_costs(shard: Occurrences, costs: np.ndarray, reach: int) -> None:
    """Add each term's uses to the first row of `costs`, and to the second the most words that their windows hold."""
    costs[0] += shard.documents.sizes()
    _add_window_sizes(shard.documents, np.minimum(shard.sequences.sizes(), 2 * reach + 1), costs[1])


@kernel
def _add_window_sizes(documents: Ragged, sizes: np.ndarray, sums: np.ndarray) -> None:
    for term in range(len(sums)):
        for at in range(documents.starts[term], documents.starts[term + 1]):
            sums[term] += sizes[np.uint32(documents.values[np.uint64(at)])]


@kernel
def _copy_windows(
    terms: tuple[int, int], shard: Occurrences, reach: int, found: Occurrences, next_of: np.ndarray, made: int
) -> int:
    """Add to `found`, which has `made` documents, and return how many it has then.

    `next_of` has where each term's next occurrence goes. Windows that overlap share their words.
    """
    sequences, documents, places = shard
    size = found.sequences.starts[made]
    for term in range(terms[0], terms[1]):
        previous, copied = -1, 0
        for at in range(documents.starts[term], documents.starts[term + 1]):
            document, place = documents.values[at], places[at]
            if document != previous:
                previous, copied, made = document, sequences.starts[document], made + 1
            low, copied = max(copied, place - reach), min(sequences.starts[document + 1], place + reach + 1)
            for i in range(copied - low):
                found.sequences.values[np.uint64(size + i)] = sequences.values[np.uint64(low + i)]
            found.documents.values[next_of[term]], found.places[next_of[term]] = made - 1, size + place - low
            next_of[term] += 1
            size += copied - low
            found.sequences.starts[made] = size
    return made
