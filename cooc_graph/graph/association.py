"""How strongly two terms go together, as it is likely to be in documents not yet seen."""

import numpy as np

from cooc_graph.kernels import kernel, subkernel


@subkernel
def association(together: float, first: float, second: float, documents: int) -> float:
    """Normalised PMI from document counts, from 0 to 1, shrunk by (n - 1) / (n + 1) for n documents in common.

    Pairs are looked at because they occurred together, so rare ones look stronger than they are. The shrinkage is what
    best predicts a pair's normalised PMI in the other half of a corpus.
    """
    if together <= 1 or together >= documents:
        return 0.0
    npmi = np.log(together * documents / (first * second)) / np.log(documents / together)
    return min(max(npmi, 0.0), 1.0) * (together - 1) / (together + 1)


@subkernel
def significance(count: float, expected: float) -> float:
    """About how many standard deviations a Poisson `count` is above what is `expected`, by the G-test; or 0."""
    return np.sqrt(2 * max(count * np.log(count / expected) - count + expected, 0.0)) if count > expected else 0.0


@kernel
def associations(together: np.ndarray, first: np.ndarray, second: np.ndarray, documents: int) -> np.ndarray:
    strengths = np.empty(len(together))
    for i in range(len(together)):
        strengths[i] = association(together[i], first[i], second[i], documents)
    return strengths
