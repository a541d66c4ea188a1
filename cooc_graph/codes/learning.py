"""Learn codes from a few examples and many unlabelled documents.

1. Ridge regression on the examples scores every document, and the scores spread to each one's nearest neighbours.
2. Examples are held out in turn, to see what share of the corpus the codes cover.
3. A linear model is fitted to those verdicts on all documents, a few times over (self-training).

Only the linear model is kept, so a text gets the same codes whenever it comes and whatever comes with it.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import softmax

from cooc_graph.codes.features import STORED
from cooc_graph.linear import times

# These were set by how well learnt codes match people's labels: see benchmarks/codes.py.
_RIDGE, _SOLVER_STEPS = 1.0, 8
_FIRST_SPREAD, _LATER_SPREAD = (10, 0.9), (4, 0.7)  # Steps, and the neighbours' part in each.
_ROUNDS = 3
_EXAMPLE_WEIGHT = 10
_SHARPNESS = 2  # The log odds that one standard deviation of a score is worth.
_FOLDS = 5
_EXAMPLES_FOR_HALF = 12  # A code with this many examples may cover half of the corpus, and one with fewer less.
_LONE_EXAMPLE_SHARE = 0.015  # of the corpus, for each code, if none has a second example to hold out
_LEAST_FOR_AN_EXAMPLE = 1  # further document


class Linear(NamedTuple):
    """A document's *fit* to a code is its row times that code's column of `weights`, less its `offset`.

    That is in standard deviations of the corpus. It gets the code that it fits best, if the fit reaches `threshold`,
    and with it any other for which it reaches the fit of a `typical` member.
    """

    weights: np.ndarray
    offsets: np.ndarray
    threshold: float
    typical: np.ndarray

    def fits(self, rows: sparse.csr_array) -> np.ndarray:
        return times(rows, self.weights) - self.offsets

    def verdicts(self, rows: sparse.csr_array) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The row, the code and the score of each code that is given. A score is 0.5 at the threshold."""
        fits = self.fits(rows)
        best = fits.max(axis=1, keepdims=True)
        # With no evidence, a text would go to the code that has the lowest offset.
        given = (fits >= self.threshold) & ((fits == best) | (fits >= self.typical)) & (fits + self.offsets > 0)
        found, codes = np.nonzero(given)
        margins = fits[found, codes].astype(float) - self.threshold
        return found, codes, (1 + margins) / (2 + margins)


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
    free = ~known.all(axis=1) | known.all()
    for _ in range(_ROUNDS):
        no_code = np.full((len(fits), 1), _threshold(fits[free], share))
        targets = softmax(_SHARPNESS * np.hstack([fits, no_code]), axis=1)[:, :-1]
        targets[known] = examples.inside[known]
        weights = _ridge(rows, by_feature, targets - targets.mean(axis=0), np.where(known, _EXAMPLE_WEIGHT, 1))
        fits = _spread(graph, scores := times(rows, weights), *_LATER_SPREAD)
    weights = (weights / (scores.std(axis=0) + 1e-3)).astype(STORED)
    scores = times(rows, weights)
    offsets = scores.mean(axis=0).astype(STORED)
    fits = scores - offsets
    threshold = _threshold(fits[free], share)
    return Linear(weights, offsets, threshold, _typical_fits(fits, threshold))


def _first_fits(rows: sparse.csr_array, graph: sparse.csr_array, examples: Examples) -> np.ndarray:
    known = examples.known()
    labelled = np.flatnonzero(known.any(axis=1))
    some = rows[labelled]
    weights = _ridge(some, some.T.tocsr(), examples.inside[labelled], known[labelled])
    return _spread(graph, times(rows, weights), *_FIRST_SPREAD)


def _covered_share(rows: sparse.csr_array, graph: sparse.csr_array, examples: Examples) -> float:
    """About what share of the other documents have one of the codes.

    An example that is held out is a member like any other, so half of the members rank above the median one.
    """
    counts, free = examples.inside.sum(axis=0), ~examples.known().all(axis=1)
    if not free.any():
        return 1
    folds = np.where(examples.inside & (counts > 1), examples.inside.cumsum(axis=0) % _FOLDS, -1).max(axis=1)
    ranks: list[float] = []
    for fold in np.unique(folds[folds >= 0]):
        held_out = folds == fold
        best = _first_fits(rows, graph, Examples(*(mask & ~held_out[:, None] for mask in examples))).max(axis=1)
        ranks += list(1 - np.searchsorted(np.sort(best[free]), best[held_out]) / free.sum())
    share = 2 * np.median(ranks) if ranks else _LONE_EXAMPLE_SHARE * len(counts)
    if ranks and share * (1 + 2 / np.sqrt(len(ranks))) >= 1:  # Within two standard errors of the whole corpus.
        share = 1
    most = (counts / (counts + _EXAMPLES_FOR_HALF)).sum()
    return float(min(max(share, _LEAST_FOR_AN_EXAMPLE * counts.sum() / free.sum()), most, 1))


def _threshold(fits: np.ndarray, share: float) -> float:
    """The fit that this `share` of the documents reach with their best code."""
    return float(np.quantile(fits.max(axis=1), 1 - share, method="higher"))


def _typical_fits(fits: np.ndarray, threshold: float) -> np.ndarray:
    """For each code, the median fit of the documents that have it as their best."""
    best = np.where(fits.max(axis=1) >= threshold, fits.argmax(axis=1), -1)
    own = (fits[best == code, code] for code in range(fits.shape[1]))
    return np.array([np.median(some) if len(some) else fits.max() for some in own], STORED)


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
    for _ in range(_SOLVER_STEPS):
        change = times(by_feature, trust * times(rows, direction)) + _RIDGE * direction
        step = left / ((direction * change).sum(axis=0) + 1e-30)
        weights += step * direction
        residual -= step * change
        before, left = left, (residual**2).sum(axis=0)
        direction = residual + left / (before + 1e-30) * direction
    return weights
