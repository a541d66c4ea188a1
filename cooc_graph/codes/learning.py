"""Learn codes from a few examples and many unlabelled documents.

1. Ridge regression on the examples scores every document, and the scores spread to each one's nearest neighbours.
2. Examples are held out in turn, to see what share of the corpus the codes cover.
3. Logistic regression is fitted to those verdicts on all documents, a few times over (self-training).

A document's *fit* to a code is its score, in standard deviations of the corpus's.
Only the last model is kept, so a text gets the same codes whenever it comes and whatever comes with it.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import softmax

from cooc_graph.codes.features import STORED
from cooc_graph.linear import times

# These were set by how well learnt codes match people's labels: see benchmarks/codes.py.
_RIDGE, _RIDGE_STEPS = 1.0, 8
_FIRST_SPREAD, _LATER_SPREAD = (15, 0.95), (6, 0.85)  # Steps, and the neighbours' part in each.
_ROUNDS, _PENALTY = 3, 0.4
_STEPS_IN_A_ROUND, _STEP_SIZE, _FRESHNESS, _DAMPING = (
    12,
    0.5,
    0.3,
    0.3,
)  # Adam's; the last two are 1 - beta and epsilon.
_EXAMPLE_WEIGHT = 10
_SHARPNESS = 3  # The log odds that one standard deviation of a score is worth.
_FOLDS = 5
_EXAMPLES_FOR_HALF = 12  # A code with this many examples may cover half of the corpus, and one with fewer less.
_FOR_ANOTHER_CODE = 6  # It needs so many more for each code that is not learnt, as that shows how fine the codes are.
_LONE_EXAMPLE_SHARE = 0.015  # of the corpus, for each code, if none has a second example to hold out
_NEARLY_ALL, _NEARLY_AS_GOOD, _BEYOND_PEAK = 0.9, 0.6, 1.5
_SURE_MEMBERS = 0.4  # The part of the members that is trusted to rank above nearly all other documents.
_EXAMPLES_FITS, _PLAIN_FITS = (2.5, 3.5, 6.5, 100), (2, 3, 3, 45)  # Given an example's fit, that of a plain member.
# A gap is sought within this factor of the share. The fits fall, across this part of the documents above it, by this
# many times their usual fall, and by this many standard deviations.
_GAP_REACH, _GAP_WIDTH, _GAP_CONTRAST, _LEAST_GAP = 2.5, 0.08, 4, 0.7
_SECOND_ODDS = 0.5  # of the best code's, which a further code needs
_CERTAIN, _ROUNDING = 50, 1e-4  # Log odds.


class Linear(NamedTuple):
    """A document's log odds for each code, against having none, are its row times the `weights`, plus the `offsets`."""

    weights: np.ndarray
    offsets: np.ndarray

    def odds(self, rows: sparse.csr_array) -> np.ndarray:
        return times(rows, self.weights) + self.offsets

    def verdicts(self, rows: sparse.csr_array) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The row, the code and the probability of each code that is given: the likeliest, and any close behind."""
        odds = self.odds(rows)
        least = np.maximum(odds.max(axis=1, keepdims=True) + np.log(_SECOND_ODDS), 0)
        # A text with no feature would go to the code that has the highest offset.
        found, codes = np.nonzero((odds >= least) & (np.diff(rows.indptr) > 0)[:, None])
        return found, codes, _probabilities(odds.astype(float))[found, codes]


class Examples(NamedTuple):
    """Two masks of documents by codes: the examples, and the counter-examples."""

    inside: np.ndarray
    outside: np.ndarray

    def known(self) -> np.ndarray:
        """Where the answer is taken as known. An example of one code is a counter-example of the others."""
        return self.inside.any(axis=1, keepdims=True) | self.outside


def learn(rows: sparse.csr_array, graph: sparse.csr_array, examples: Examples, other_codes: int = 0) -> Linear:
    """The model of the codes, given each document's features, and the `graph` that links it to its nearest.

    The codebook has so many `other_codes`, which are not learnt.
    """
    graph = sparse.csr_array(graph / (graph.sum(axis=1)[:, None] + 1e-9), dtype=np.float32)
    fits, share = _first_fits(rows, graph, examples), _covered_share(rows, graph, examples, other_codes)
    known, by_feature = examples.known(), rows.T.tocsr()
    free, trust = ~known.all(axis=1) | known.all(), np.where(known.any(axis=1), _EXAMPLE_WEIGHT, 1)
    model = None
    for _ in range(_ROUNDS):
        share = _at_a_gap(fits[free], share) if share < 1 else share
        odds = _SHARPNESS * (fits - _threshold(fits[free], share))
        odds[known] = np.where(examples.inside, _CERTAIN, -_CERTAIN)[known]
        model = _logistic(rows, by_feature, _probabilities(odds), trust, model)
        fits = _spread(graph, _probabilities(model.odds(rows)), *_LATER_SPREAD)
    assert model is not None
    model = model._replace(weights=model.weights.astype(STORED))
    return model._replace(offsets=model.offsets - np.float32(_threshold(model.odds(rows)[free], share) - _ROUNDING))


def _first_fits(rows: sparse.csr_array, graph: sparse.csr_array, examples: Examples) -> np.ndarray:
    known = examples.known()
    labelled = np.flatnonzero(known.any(axis=1))
    some = rows[labelled]
    weights = _ridge(some, some.T.tocsr(), examples.inside[labelled], known[labelled])
    return _spread(graph, times(rows, weights), *_FIRST_SPREAD)


def _covered_share(rows: sparse.csr_array, graph: sparse.csr_array, examples: Examples, other_codes: int) -> float:
    """About what share of the other documents should get one of the codes."""
    counts, free = examples.inside.sum(axis=0), ~examples.known().all(axis=1)
    most = min((counts / (counts + _EXAMPLES_FOR_HALF + _FOR_ANOTHER_CODE * other_codes)).sum(), 1)
    folds = np.where(examples.inside & (counts > 1), examples.inside.cumsum(axis=0) % _FOLDS, -1).max(axis=1)
    if not (free.any() and (folds >= 0).any()):
        return min(_LONE_EXAMPLE_SHARE * len(counts), most)
    ranks, are_right, plain = [], [], []
    for fold in np.unique(folds[folds >= 0]):
        held_out = folds == fold
        fits = _first_fits(rows, graph, Examples(*(mask & ~held_out[:, None] for mask in examples)))
        others, own = np.sort(fits[free].max(axis=1)), fits[held_out].max(axis=1)
        ranks.append(1 - np.searchsorted(others, own) / (len(others) + 1))
        are_right.append(examples.inside[held_out, fits[held_out].argmax(axis=1)])
        plain.append(np.mean(others >= np.interp(np.median(own), _EXAMPLES_FITS, _PLAIN_FITS)))
    # People choose examples that are more alike than members are, so the documents that fit plainly count in any case.
    return max(min(_share_by_ranks(np.concatenate(ranks), np.concatenate(are_right)), most), float(np.mean(plain)))


def _share_by_ranks(ranks: np.ndarray, are_right: np.ndarray) -> float:
    """`ranks` has, for each held-out example, the share of the other documents that fit a code better than it does.

    An example is a member like any other, so half of the members rank above the median one. But examples also rank low
    if their code is hard to learn. So the share stops where recall² / share peaks, which follows precision × recall
    (Lee and Liu, "Learning with positive and unlabeled examples using weighted logistic regression", 2003).
    """
    if not len(found := np.sort(ranks[are_right])):
        return 0
    merits = np.arange(1, len(found) + 1) ** 2 / found
    merits[: int(_SURE_MEMBERS * len(found))] = 0  # The first few ranks are mostly chance.
    at_most = 2 * np.median(ranks) * (1 + 2 / np.sqrt(len(ranks)))  # Two standard errors more.
    if at_most >= _NEARLY_ALL and len(found) ** 2 >= _NEARLY_AS_GOOD * merits.max():
        return 1
    return float(min(np.quantile(ranks, _SURE_MEMBERS) / _SURE_MEMBERS, found[merits.argmax()] * _BEYOND_PEAK))


def _at_a_gap(fits: np.ndarray, share: float) -> float:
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


def _threshold(fits: np.ndarray, share: float) -> float:
    """The fit that this `share` of the documents reach with their best code."""
    return float(np.quantile(fits.max(axis=1), 1 - share))


def _probabilities(odds: np.ndarray) -> np.ndarray:
    """Each code's probability, from its log odds against no code."""
    return softmax(np.pad(odds, ((0, 0), (0, 1))), axis=1)[:, :-1]


def _spread(graph: sparse.csr_array, scores: np.ndarray, steps: int, part: float) -> np.ndarray:
    """Each document's `scores` blended with its neighbours', in standard deviations of each code's."""
    spread = own = _standardized(scores)
    for _ in range(steps):
        spread = part * times(graph, spread) + (1 - part) * own
    return _standardized(spread)


def _standardized(scores: np.ndarray) -> np.ndarray:
    return (scores - scores.mean(axis=0)) / (scores.std(axis=0) + 1e-9)


def _ridge(rows: sparse.csr_array, by_feature: sparse.csr_array, targets: np.ndarray, trust: np.ndarray) -> np.ndarray:
    """Ridge regression for each column of `targets`, by conjugate gradients. `trust` weighs each target."""
    trust = trust.astype(np.float32)
    residual = times(by_feature, trust * targets)
    weights, direction, left = np.zeros_like(residual), residual.copy(), (residual**2).sum(axis=0)
    for _ in range(_RIDGE_STEPS):
        change = times(by_feature, trust * times(rows, direction)) + _RIDGE * direction
        step = left / ((direction * change).sum(axis=0) + 1e-30)
        weights += step * direction
        residual -= step * change
        before, left = left, (residual**2).sum(axis=0)
        direction = residual + left / (before + 1e-30) * direction
    return weights


def _logistic(
    rows: sparse.csr_array, by_feature: sparse.csr_array, targets: np.ndarray, trust: np.ndarray, start: Linear | None
) -> Linear:
    """Multinomial logistic regression on the probabilities `targets`, by a few steps of Adam from `start`."""
    trust = trust.astype(np.float32)[:, None]
    if start is None:
        shares = targets.mean(axis=0) + 1e-3
        start = Linear(np.zeros((rows.shape[1], len(shares))), np.log(shares / max(1 - shares.sum(), 1e-3)))
    values = np.vstack(start).astype(np.float32)
    mean, square = np.zeros_like(values), np.zeros_like(values)
    for step in range(1, _STEPS_IN_A_ROUND + 1):
        errors = trust * (_probabilities(Linear(values[:-1], values[-1]).odds(rows)) - targets)
        slope = np.vstack([times(by_feature, errors) + _PENALTY * values[:-1], errors.sum(axis=0)])
        mean += _FRESHNESS * (slope - mean)
        square += (slope**2 - square) / step
        values -= _STEP_SIZE * mean / (np.sqrt(square) + _DAMPING)
    return Linear(values[:-1], values[-1])
