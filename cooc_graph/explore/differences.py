"""Whether a group has a larger share of one set of documents than of another, by how much, and how surely."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

SIGNIFICANCE = 0.05
_Z = 1.959963984540054  # The normal quantile for a 95% interval.
_TIE = 1e-9  # Outcomes whose log probabilities are this near are equally likely, but for rounding.


class Differences(NamedTuple):
    """An item for each group.

    `ratio` is the first share over the second, and `low` and `high` bound its 95% interval. `p` is from Fisher's exact
    test, two-sided. `q` is `p` corrected for the number of groups (Benjamini and Hochberg), so that of those with `q`
    up to 0.05, one in twenty is expected to be chance. `log_p` still orders groups whose `p` rounds to 0.
    """

    ratio: np.ndarray
    low: np.ndarray
    high: np.ndarray
    p: np.ndarray
    q: np.ndarray
    log_p: np.ndarray


def differences(first: ArrayLike, first_total: int, second: ArrayLike, second_total: int) -> Differences:
    """Compare each group's count in a `first` set of documents with its count in a `second`, which shares none.

    >>> found = differences([30], 100, [20], 200)
    >>> [round(float(column[0]), 4) for column in (found.ratio, found.low, found.high, found.p)]
    [3.0, 1.7973, 5.0076, 0.0]
    """
    a, b = np.asarray(first, np.int64), np.asarray(second, np.int64)
    log_p = _fisher(a, first_total, b, second_total)
    return Differences(*_ratios(a, first_total, b, second_total), np.exp(log_p), _corrected(np.exp(log_p)), log_p)


def _ratios(a: np.ndarray, m: int, b: np.ndarray, n: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Katz's interval. Where a count is 0, half a document is added to each of the four cells (Haldane)."""
    half = 0.5 * ((a == 0) | (b == 0))
    ratio = (a + half) / (m + 2 * half) / ((b + half) / (n + 2 * half))
    error = np.sqrt(np.maximum(1 / (a + half) - 1 / (m + 2 * half) + 1 / (b + half) - 1 / (n + 2 * half), 0))
    return ratio, ratio * np.exp(-_Z * error), ratio * np.exp(_Z * error)


def _fisher(a: np.ndarray, m: int, b: np.ndarray, n: int) -> np.ndarray:
    """The log of each p. Groups of one size share a distribution, so a whole vocabulary takes a fraction of a second.

    scipy's test takes one table at a time, and importing it takes longer than a whole command.
    """
    log_p, sizes = np.zeros(len(a)), a + b
    order = np.argsort(sizes, kind="stable")
    distinct, starts = np.unique(sizes[order], return_index=True)
    for size, rows in zip(distinct.tolist(), np.split(order, starts[1:]), strict=False):
        least = max(0, size - n)
        counts = np.arange(least, min(size, m), dtype=float)
        # Each hypergeometric probability, from its ratio to the one before.
        steps = np.log((m - counts) * (size - counts) / ((counts + 1) * (n - size + counts + 1)))
        weights = np.concatenate([[0], np.cumsum(steps)])
        rising = np.sort(weights)
        tails = np.logaddexp.accumulate(rising)
        log_p[rows] = tails[np.searchsorted(rising, weights[a[rows] - least] + _TIE, "right") - 1] - tails[-1]
    return log_p


def _corrected(p: np.ndarray) -> np.ndarray:
    order = np.argsort(-p, kind="stable")
    q = np.empty(len(p))
    q[order] = np.minimum.accumulate(p[order] * len(p) / np.arange(len(p), 0, -1))
    return q
