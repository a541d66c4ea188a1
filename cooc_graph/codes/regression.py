"""Ridge and logistic regression on sparse rows, for many codes at once. The result is the same at any thread count."""

from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import softmax

from cooc_graph.linear import times

# These were set by how well learnt codes match people's labels: see benchmarks/codes.py.
_RIDGE, _RIDGE_STEPS = 1.0, 8
_PENALTY = 0.4
_ADAM_STEPS, _STEP_SIZE = 12, 0.5
_FRESHNESS, _DAMPING = 0.3, 0.3  # Adam's 1 - beta, and its epsilon.
_SECOND_ODDS = 0.5  # of the best code's, which a further code needs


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
        return found, codes, probabilities(odds.astype(float))[found, codes]


def probabilities(odds: np.ndarray) -> np.ndarray:
    """Each code's probability, from its log odds against no code."""
    return softmax(np.pad(odds, ((0, 0), (0, 1))), axis=1)[:, :-1]


def ridge(rows: sparse.csr_array, by_feature: sparse.csr_array, targets: np.ndarray, trust: np.ndarray) -> np.ndarray:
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


def logistic(
    rows: sparse.csr_array, by_feature: sparse.csr_array, targets: np.ndarray, trust: np.ndarray, start: Linear | None
) -> Linear:
    """Multinomial logistic regression on the probabilities `targets`, by a few steps of Adam from `start`."""
    trust = trust.astype(np.float32)[:, None]
    if start is None:
        shares = targets.mean(axis=0) + 1e-3
        start = Linear(np.zeros((rows.shape[1], len(shares))), np.log(shares / max(1 - shares.sum(), 1e-3)))
    values = np.vstack(start).astype(np.float32)
    mean, square = np.zeros_like(values), np.zeros_like(values)
    for step in range(1, _ADAM_STEPS + 1):
        errors = trust * (probabilities(Linear(values[:-1], values[-1]).odds(rows)) - targets)
        slope = np.vstack([times(by_feature, errors) + _PENALTY * values[:-1], errors.sum(axis=0)])
        mean += _FRESHNESS * (slope - mean)
        square += (slope**2 - square) / step
        values -= _STEP_SIZE * mean / (np.sqrt(square) + _DAMPING)
    return Linear(values[:-1], values[-1])
