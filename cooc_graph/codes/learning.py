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
_LONE_EXAMPLE_SHARE = 0.015  # of the corpus, for each code, if none has a second example to hold out
_NEARLY_ALL = 0.9
_SURE_MEMBERS = 0.4  # The part of the members that is trusted to rank above nearly all other documents.
_PLAIN_FIT, _PLAIN_PART = 3, 0.45  # A member plainly has this many standard deviations, and this part of an example's.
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


def learn(rows: sparse.csr_array, graph: sparse.csr_array, examples: Examples) -> Linear:
    """The model of the codes, given each document's features, and the `graph` that links it to its nearest."""
    graph = sparse.csr_array(graph / (graph.sum(axis=1)[:, None] + 1e-9), dtype=np.float32)
    fits, share = _first_fits(rows, graph, examples), _covered_share(rows, graph, examples)
    known, by_feature = examples.known(), rows.T.tocsr()
    free, trust = ~known.all(axis=1) | known.all(), np.where(known.any(axis=1), _EXAMPLE_WEIGHT, 1)
    model = None
    for _ in range(_ROUNDS):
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


def _covered_share(rows: sparse.csr_array, graph: sparse.csr_array, examples: Examples) -> float:
    """About what share of the other documents have one of the codes.

    An example that is held out is a member like any other, so half of the members rank above the median one. People
    also choose examples that are more alike than members are, so the documents that fit plainly count in any case.
    """
    counts, free = examples.inside.sum(axis=0), ~examples.known().all(axis=1)
    if not free.any():
        return 1
    folds = np.where(examples.inside & (counts > 1), examples.inside.cumsum(axis=0) % _FOLDS, -1).max(axis=1)
    ranks: list[float] = []
    plain = []
    for fold in np.unique(folds[folds >= 0]):
        held_out = folds == fold
        best = _first_fits(rows, graph, Examples(*(mask & ~held_out[:, None] for mask in examples))).max(axis=1)
        ranks += list(1 - np.searchsorted(np.sort(best[free]), best[held_out]) / free.sum())
        plain.append(np.mean(best[free] >= max(_PLAIN_FIT, _PLAIN_PART * np.median(best[held_out]))))
    most = min((counts / (counts + _EXAMPLES_FOR_HALF)).sum(), 1)
    if not ranks:
        return min(_LONE_EXAMPLE_SHARE * len(counts), most)
    share = 2 * np.median(ranks)
    if share * (1 + 2 / np.sqrt(len(ranks))) >= _NEARLY_ALL:  # Within two standard errors.
        return most
    return min(float(max(np.quantile(ranks, _SURE_MEMBERS) / _SURE_MEMBERS, np.mean(plain))), most)


def _threshold(fits: np.ndarray, share: float) -> float:
    """The fit that this `share` of the documents reach with their best code."""
    return float(np.quantile(fits.max(axis=1), 1 - share, method="higher"))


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
