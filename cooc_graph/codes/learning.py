"""Learn codes from a few examples and many unlabelled documents.

1. Ridge regression on the examples scores every document, and the scores spread to each one's nearest neighbours.
2. Examples are held out in turn, to see what share of the corpus the codes cover.
3. Logistic regression is fitted to those verdicts on all documents, a few times over (self-training).

Only the last model is kept, so a text gets the same codes whenever it comes and whatever comes with it.
"""

import numpy as np
from scipy import sparse

from cooc_graph.codes.coverage import at_a_gap, covered_share
from cooc_graph.codes.features import STORED
from cooc_graph.codes.regression import Linear, logistic, probabilities
from cooc_graph.codes.spreading import Examples, first_fits, spread

# These were set by how well learnt codes match people's labels: see benchmarks/codes.py.
_ROUNDS = 3
_LATER_SPREAD = 6, 0.85
_EXAMPLE_WEIGHT = 10
_SHARPNESS = 3  # The log odds that one standard deviation of a fit is worth.
_CERTAIN, _ROUNDING = 50, 1e-4  # Log odds.


def learn(rows: sparse.csr_array, graph: sparse.csr_array, examples: Examples, other_codes: int = 0) -> Linear:
    """The model of the codes, given each document's features, and the `graph` that links it to its nearest.

    The codebook has so many `other_codes`, which are not learnt.
    """
    graph = sparse.csr_array(graph / (graph.sum(axis=1)[:, None] + 1e-9), dtype=np.float32)
    fits, share = first_fits(rows, graph, examples), covered_share(rows, graph, examples, other_codes)
    known, by_feature = examples.known(), rows.T.tocsr()
    free, trust = ~known.all(axis=1) | known.all(), np.where(known.any(axis=1), _EXAMPLE_WEIGHT, 1)
    model = None
    for _ in range(_ROUNDS):
        share = at_a_gap(fits[free], share) if share < 1 else share
        odds = _SHARPNESS * (fits - _threshold(fits[free], share))
        odds[known] = np.where(examples.inside, _CERTAIN, -_CERTAIN)[known]
        model = logistic(rows, by_feature, probabilities(odds), trust, model)
        fits = spread(graph, probabilities(model.odds(rows)), *_LATER_SPREAD)
    assert model is not None
    model = model._replace(weights=model.weights.astype(STORED))
    return model._replace(offsets=model.offsets - np.float32(_threshold(model.odds(rows)[free], share) - _ROUNDING))


def _threshold(fits: np.ndarray, share: float) -> float:
    """The fit that this `share` of the documents reach with their best code."""
    return float(np.quantile(fits.max(axis=1), 1 - share))
