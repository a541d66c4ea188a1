"""Read words as larger units: at each place, the longest known phrase, or else the word."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cooc_graph import parallel
from cooc_graph.kernels import kernel, subkernel
from cooc_graph.ragged import Ragged

INSIDE = -2


def phrase_table(phrases: Ragged | Sequence[Sequence[int]]) -> np.ndarray:
    """Phrases as rows of steps. A step is twice a word's number, plus 1 if it is attached; -1 pads the row."""
    rows = phrases if isinstance(phrases, Ragged) else Ragged.from_rows(phrases)
    table = np.full((rows.height(), rows.sizes().max(initial=0) + 1), -1, np.int32)
    owners = rows.owners()
    table[owners, np.arange(len(owners)) - rows.starts[owners]] = 2 * rows.values + 1
    return table


class Matcher(NamedTuple):
    """The unit of each word alone; and a table of phrases in sorted `columns`, with the unit of each.

    The phrases that start with word `w` are those from `opening[w]` to the next.
    """

    word_units: np.ndarray
    opening: np.ndarray
    columns: np.ndarray
    phrase_units: np.ndarray

    @classmethod
    def of(cls, word_units: np.ndarray, phrases: np.ndarray, phrase_units: np.ndarray) -> "Matcher":
        """`phrases` is as `phrase_table` gives it."""
        order = np.lexsort(phrases.T[::-1])
        columns = np.ascontiguousarray(phrases[order].T)
        opening = np.searchsorted(columns[0] // 2, np.arange(len(word_units) + 1))
        return cls(word_units.astype(np.int32), opening, columns, phrase_units[order].astype(np.int32))


def match_units(tokens: Ragged, attached: np.ndarray, matcher: Matcher) -> np.ndarray:
    """For each token, the unit that starts there, or INSIDE if it continues a phrase. Matching goes left to right."""
    units, threads = np.empty(len(tokens.values), np.int32), parallel.local()
    list(threads.map(_match, parallel.spans(tokens.starts, 2 * threads.count), tokens, attached, *matcher, units))
    return units


@kernel
def _match(
    texts: tuple[int, int],
    tokens: Ragged,
    attached: np.ndarray,
    word_units: np.ndarray,
    opening: np.ndarray,
    columns: np.ndarray,
    phrase_units: np.ndarray,
    units: np.ndarray,
) -> None:
    """The phrases are sorted, so those that fit so far are a range, which each further word narrows."""
    for text in range(texts[0], texts[1]):
        at, last = tokens.starts[text], tokens.starts[text + 1]
        while at < last:
            word = tokens.values[at]
            unit, length = word_units[word], 1
            low, high, depth = opening[word], opening[word + 1], 1
            while low < high:
                if columns[depth, low] < 0:
                    unit, length = phrase_units[low], depth
                if at + depth == last:
                    break
                step = 2 * tokens.values[at + depth] + attached[at + depth]
                low = _first_at_least(columns, depth, low, high, step)
                if low == high or columns[depth, low] != step:
                    break
                high = _first_at_least(columns, depth, low, high, step + 1)
                depth += 1
            units[at] = unit
            for inside in range(at + 1, at + length):
                units[inside] = INSIDE
            at += length


@subkernel
def _first_at_least(columns: np.ndarray, column: int, low: int, high: int, value: int) -> int:
    while low < high:
        middle = (low + high) >> 1
        if columns[column, middle] < value:
            low = middle + 1
        else:
            high = middle
    return low
