"""Find the themes of new documents and of topics."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import sparse

from cooc_graph.themes.cues import Cues
from cooc_graph.themes.tree import Placements, children_of, descend
from cooc_graph.topics.topic import Tags


def place_documents(cues: Cues, texts: Any, text_field: str | None = None) -> Placements:
    """The themes of `texts`, as places in `cues.ids`. A text that the hierarchy was built on gets the same again."""
    return place_held(cues, cues.in_texts(texts, text_field))


def place_held(cues: Cues, held: sparse.csr_array) -> Placements:
    """The themes of texts, given the cues that they hold."""
    return descend(cues.ids, held.shape[0], lambda parent, rows: cues.ballots[parent].shares(held[rows]))


def link_topics(cues: Cues, terms: Sequence[Sequence[str]], tags: Tags, documents: Placements) -> Placements:
    """The themes of topics, given each one's `terms`, their `tags`, and the themes of the documents in those.

    At each level a topic takes the child with the highest sum of tag score × theme score over its documents. Where it
    has no document, its terms are placed as a text would be.
    """
    if not terms:
        return Placements.nowhere(0, cues.ids)
    rows, themes, scores = documents.links()
    in_theme = sparse.csr_array((scores, (rows, themes)), (len(documents.themes), len(cues.ids)))
    tagged = sparse.csr_array((tags.score, (tags.topic, tags.document)), (len(terms), len(documents.themes)))
    sums = tagged @ in_theme
    held = cues.in_texts([", ".join(topic) for topic in terms])

    def shares(parent: str, topics: np.ndarray) -> np.ndarray:
        found = sums[topics][:, children_of(parent, cues.ids)].toarray()
        untagged = ~found.any(axis=1)
        found[untagged] = cues.ballots[parent].shares(held[topics[untagged]])
        return found / found.sum(axis=1, keepdims=True)

    return descend(cues.ids, len(terms), shares)
