"""Check a model's topics, with no server. Only classification needs scikit-learn.

>>> for measure, value, meaning in evaluate(cooc_graph.fit(texts), labels):  # doctest: +SKIP
...     print(measure, value)
"""

from cooc_graph.topics.evaluation.classification import Comparison, classify
from cooc_graph.topics.evaluation.measures import Measure, evaluate
from cooc_graph.topics.evaluation.quality import Coverage, coherence, coverage, diversity
from cooc_graph.topics.evaluation.stability import agreement, stability
from cooc_graph.topics.evaluation.structure import Structure, expected_by_chance, structure

__all__ = [
    "Comparison",
    "Coverage",
    "Measure",
    "Structure",
    "agreement",
    "classify",
    "coherence",
    "coverage",
    "diversity",
    "evaluate",
    "expected_by_chance",
    "stability",
    "structure",
]
