"""How much of a corpus the learnt codes cover. Nobody says so, and it may be all of it or a hundredth."""

import numpy as np
from scipy import sparse

from cooc_graph.codes.spreading import Examples, first_fits

# These were set by how well learnt codes match people's labels: see benchmarks/codes.py.
_FOLDS = 5
_EXAMPLES_FOR_HALF = 12  # A code with this many examples may cover half of the corpus, and one with fewer less.
_FOR_ANOTHER_CODE = 6  # It needs so many more for each code that is not learnt, as that shows how fine the codes are.
_LONE_EXAMPLE_SHARE = 0.015  # of the corpus, for each code, if none has a second example to hold out
_EXAMPLES_FITS, _PLAIN_FITS = (2.5, 3.5, 6.5, 100), (2, 3, 3, 45)  # Given an example's fit, that of a plain member.
_SURE_MEMBERS = 0.4  # The part of the members that is trusted to rank above nearly all other documents.
_BEYOND_PEAK = 1.5  # times the share that has the best merit
_NEARLY_ALL = 0.9  # Codes that may cover this share are taken to cover all,
_NEARLY_AS_GOOD = 0.6  # if that keeps this part of the best merit.
# A gap is sought within this factor of the share. The fits fall, across this part of the documents above it, by this
# many times their usual fall, and by this many standard deviations.
_GAP_REACH, _GAP_WIDTH, _GAP_CONTRAST, _LEAST_GAP = 2.5, 0.08, 4, 0.7


def covered_share(rows: sparse.csr_array, graph: sparse.csr_array, examples: Examples, other_codes: int) -> float:
    """About what share of the other documents should get one of the codes."""
    counts, free = examples.inside.sum(axis=0), ~examples.known().all(axis=1)
    most = min((counts / (counts + _EXAMPLES_FOR_HALF + _FOR_ANOTHER_CODE * other_codes)).sum(), 1)
    folds = np.where(examples.inside & (counts > 1), examples.inside.cumsum(axis=0) % _FOLDS, -1).max(axis=1)
    if not (free.any() and (folds >= 0).any()):
        return min(_LONE_EXAMPLE_SHARE * len(counts), most)
    ranks, are_right, plain = [], [], []
    for fold in np.unique(folds[folds >= 0]):
        held_out = folds == fold
        fits = first_fits(rows, graph, Examples(*(mask & ~held_out[:, None] for mask in examples)))
        others, own = np.sort(fits[free].max(axis=1)), fits[held_out].max(axis=1)
        ranks.append(1 - np.searchsorted(others, own) / (len(others) + 1))
        are_right.append(examples.inside[held_out, fits[held_out].argmax(axis=1)])
        plain.append(np.mean(others >= np.interp(np.median(own), _EXAMPLES_FITS, _PLAIN_FITS)))
    # People choose examples that are more alike than members are, so the documents that fit plainly count in any case.
    return max(min(_share_by_ranks(np.concatenate(ranks), np.concatenate(are_right)), most), float(np.mean(plain)))


def _share_by_ranks(ranks: np.ndarray, are_right: np.ndarray) -> float:
    """`ranks` has, for each held-out example, the share of the other documents that fit a code better than it does.

    An example is a member like any other, so half of the members rank above the median one. But examples also rank low
    if their code is hard to learn. So the share stops near the best merit, recall² / share. That is proportional
    to precision × recall, and needs no counter-examples.
    """
    if not len(found := np.sort(ranks[are_right])):
        return 0
    merits = np.arange(1, len(found) + 1) ** 2 / found
    merits[: int(_SURE_MEMBERS * len(found))] = 0  # The first few ranks are mostly chance.
    at_most = 2 * np.median(ranks) * (1 + 2 / np.sqrt(len(ranks)))  # Two standard errors more.
    if at_most >= _NEARLY_ALL and len(found) ** 2 >= _NEARLY_AS_GOOD * merits.max():
        return 1
    return float(min(np.quantile(ranks, _SURE_MEMBERS) / _SURE_MEMBERS, found[merits.argmax()] * _BEYOND_PEAK))


def at_a_gap(fits: np.ndarray, share: float) -> float:
    """`share` is rough. If the documents' best fits have a clear gap near it, the share that is above the gap."""
    falling = -np.sort(-fits.max(axis=1))
    counts = np.arange(max(int(share * len(fits) / _GAP_REACH), 1), min(int(share * len(fits) * _GAP_REACH), len(fits)))
    if not len(counts):
        return share
    widths = (_GAP_WIDTH * counts).astype(int)
    drops = falling[counts - 1 - widths] - falling[np.minimum(counts + widths, len(fits) - 1)]
    widest = drops.argmax()
    if drops[widest] < max(_GAP_CONTRAST * np.median(drops), _LEAST_GAP):
        return share
    near = counts[np.abs(counts - counts[widest]) <= widths[widest]]
    return float(near[(falling[near - 1] - falling[near]).argmax()] / len(fits))
