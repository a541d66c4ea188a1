"""Rank sets for a reader: coherent ones with many documents first, and each new against those above it."""

import numpy as np

from cooc_graph.kernels import kernel
from cooc_graph.settings import Settings
from cooc_graph.topics.coherence import LEADING, Evidence


def rank_sets(
    evidence: Evidence, term_count: int, document_count: int, settings: Settings, power=1.0, fade=0.5
) -> tuple[np.ndarray, np.ndarray]:
    """The numbers of the sets worth keeping, best first, and their scores."""
    sizes = evidence.documents.sizes()
    supported = np.flatnonzero((sizes >= settings.min_documents) & (evidence.coherence >= settings.min_coherence))
    bounds = evidence.coherence**power * np.log1p(sizes)
    order = supported[np.argsort(-bounds[supported], kind="stable")]
    scores = np.full(len(sizes), -1.0)
    _choose(
        order,
        bounds,
        evidence,
        np.zeros(term_count, bool),
        np.ones(document_count),
        settings.min_novelty,
        scores,
        power,
        fade,
    )
    kept = order[scores[order] >= 0]
    kept = kept[np.argsort(-scores[kept], kind="stable")]
    return kept, scores[kept]


@kernel
def _choose(order, bounds, evidence, taken, interest, min_novelty, scores, power, fade) -> None:
    sets, coherence, documents = evidence
    level = bounds[order[0]] if len(order) else -1.0
    while level >= 0:
        level = 0.97 * level if level > 1e-3 else -1.0
        for number in order:
            if bounds[number] < level or bounds[number] < 0:
                continue
            first, lead = sets.starts[number], min(LEADING, sets.starts[number + 1] - sets.starts[number])
            new = 0
            for i in range(first, first + lead):
                new += not taken[sets.values[i]]
            worth = 0.0
            for i in range(documents.starts[number], documents.starts[number + 1]):
                worth += interest[documents.values[i]]
            bounds[number] = coherence[number] ** power * np.log1p(worth) * new / lead
            if new < min_novelty * lead:
                bounds[number] = -1
            elif bounds[number] >= level:
                scores[number], bounds[number] = bounds[number], -1
                for i in range(first, first + lead):
                    taken[sets.values[i]] = True
                for i in range(documents.starts[number], documents.starts[number + 1]):
                    interest[documents.values[i]] *= fade
