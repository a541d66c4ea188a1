"""From each document's terms in the order of the text to its distinct terms, with counts."""

import numpy as np

from cooc_graph.kernels import kernel
from cooc_graph.ragged import Ragged
from cooc_graph.terms.vocabulary import Mentions


def distinct_terms(sequences: Ragged, term_count: int) -> Ragged:
    return count_mentions(sequences, np.zeros(len(sequences.values), bool), term_count).terms


def count_mentions(sequences: Ragged, repeated: np.ndarray, term_count: int) -> Mentions:
    size = len(sequences.values)
    terms = Ragged(sequences.starts.copy(), np.empty(size, np.int32))
    room = Mentions(terms, np.empty(size, np.int32), np.empty(size, bool))
    count = _fill_mentions(sequences, repeated, term_count, room)
    return Mentions(Ragged(terms.starts, terms.values[:count]), room.counts[:count], room.repeated[:count])


@kernel
def _fill_mentions(sequences: Ragged, repeated: np.ndarray, term_count: int, mentions: Mentions) -> int:
    place_of = np.full(term_count, -1, np.int64)
    count = 0
    for text in range(len(sequences.starts) - 1):
        first = count
        for at in range(sequences.starts[text], sequences.starts[text + 1]):
            term = sequences.values[at]
            if place_of[term] < first:
                place_of[term] = count
                mentions.terms.values[count], mentions.counts[count], mentions.repeated[count] = term, 0, True
                count += 1
            mentions.counts[place_of[term]] += 1
            mentions.repeated[place_of[term]] &= repeated[at]
        mentions.terms.starts[text + 1] = count
    return count
