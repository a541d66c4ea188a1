"""How well themes agree with the labels of their documents."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
import polars as pl
from scipy import sparse

from cooc_graph.corpus.reading import text_batches
from cooc_graph.errors import InputError
from cooc_graph.ragged import Ragged
from cooc_graph.settings import Settings
from cooc_graph.terms.lexicon import read_lexicon
from cooc_graph.terms.roles import PART
from cooc_graph.themes.sample import incidence

Labels = Sequence[Hashable | None]


def nmi(themes: Labels, labels: Labels) -> float:
    """The normalised mutual information, from 0 to 1, of each document's top theme and its label.

    Give one theme id and one label for each document. Documents whose label is None are left out. The mutual
    information is divided by the mean of the two entropies, as in scikit-learn.
    """
    table = (_indicators(themes).T @ _indicators(labels)).toarray()
    entropies = _information(np.diag(table.sum(axis=0))) + _information(np.diag(table.sum(axis=1)))
    return 2 * _information(table) / entropies if entropies else 0.0


def mutual_information_at(
    ks: Sequence[int], phrases: Sequence[Sequence[str]], texts: Any, labels: Labels, settings: Settings | None = None
) -> dict[int, float]:
    """For each K in `ks`, the mutual information in bits of the labels and the top themes' first K phrases.

    `phrases` has each top theme's phrases, best first. `labels` has a label or None for each of `texts`, and
    `settings` says how to read their words. A text holds a phrase if it has all of its words, in any order. It spreads
    one count over the themes of the phrases that it holds, or evenly over all themes if it holds none. This is our
    reading of the CATHY paper's coverage-conscious mutual information.
    """
    listed = [(theme, rank, name) for theme, names in enumerate(phrases) for rank, name in enumerate(names[: max(ks)])]
    themes, ranks, names = zip(*listed, strict=True)
    held, by_label = _holders(names, texts, settings or Settings()), _indicators(labels)
    found = {}
    for k in ks:
        votes = held @ (np.eye(len(phrases))[list(themes)] * (np.array(ranks) < k)[:, None])
        votes[~votes.any(axis=1)] = 1
        found[k] = _information(by_label.T @ (votes / votes.sum(axis=1, keepdims=True)))
    return found


def _holders(phrases: Sequence[str], texts: Any, settings: Settings) -> sparse.csr_array:
    """A matrix of texts by phrases. Both are read together, so that their words are folded alike."""
    batches = [pl.Series(phrases), *text_batches(texts)]
    lexicon = read_lexicon(batches, settings.revised(("terms",), repeat_length=0))
    tokens = lexicon.words.shards.joined().words
    content = Ragged(tokens.starts, lexicon.folded[tokens.values]).where(lexicon.roles[tokens.values] >= PART)
    words = incidence(content, len(lexicon.folded))
    of_phrases = words[: len(phrases)]
    shared = words[len(phrases) :] @ of_phrases.T
    shared.data = shared.data == of_phrases.sum(axis=1)[shared.indices]
    return shared


def _indicators(labels: Labels) -> sparse.csr_array:
    numbers = {label: number for number, label in enumerate(dict.fromkeys(labels)) if label is not None}
    if not numbers:
        raise InputError("No document has a label. Name a field that has one.")
    rows = Ragged.from_rows([[] if label is None else [numbers[label]] for label in labels])
    return incidence(rows, max(numbers.values()) + 1).astype(float)


def _information(table: np.ndarray) -> float:
    joint = table / table.sum()
    independent = np.outer(joint.sum(axis=1), joint.sum(axis=0))
    return max(0.0, float((joint[joint > 0] * np.log2(joint[joint > 0] / independent[joint > 0])).sum()))
