"""Find the themes of new documents and of topics."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from cooc_graph.corpus.documents import Documents
from cooc_graph.embeddings.vectors import vectors_like
from cooc_graph.themes.cues import Cues
from cooc_graph.themes.tree import Placements, children_of, descend
from cooc_graph.topics.topic import Tags


def place_documents(cues: Cues, documents: Documents, vectors: np.ndarray | None = None) -> Placements:
    """The themes of `documents`, as places in `cues.ids`. One that the hierarchy was built on gets the same again.

    If it was built with vectors and theirs are not at hand, they are made.
    """
    if cues.source and vectors is None:
        vectors = vectors_like(cues.source, documents)
    return place_held(cues, cues.in_texts(documents), vectors)


def place_held(cues: Cues, held: sparse.csr_array, vectors: np.ndarray | None) -> Placements:
    """The themes of texts, given the cues that they hold."""
    return descend(
        cues.ids,
        held.shape[0],
        cues.placeable(held, vectors),
        lambda parent, rows: cues.classifiers[parent].shares(held, rows, vectors),
    )


def link_topics(cues: Cues, terms: Sequence[Sequence[str]], tags: Tags, documents: Placements) -> Placements:
    """The themes of topics, given each one's `terms`, their `tags`, and the themes of the documents in those.

    At each level a topic takes the child with the highest sum of tag score × theme score over its documents. Where it
    has no document, its terms are placed as a text would be.
    """
    if not terms:
        return Placements.nowhere(0, cues.ids)
    in_theme = documents.members(len(cues.ids), scored=True)
    tagged = sparse.csr_array((tags.score, (tags.topic, tags.document)), (len(terms), len(documents.themes)))
    sums, children = tagged @ in_theme, children_of(cues.ids)
    held = cues.in_texts([", ".join(topic) for topic in terms])

    def shares(parent: str, topics: np.ndarray) -> np.ndarray:
        found = sums[topics][:, children[parent]].toarray()
        untagged = ~found.any(axis=1)
        found[untagged] = cues.classifiers[parent].shares(held, topics[untagged])
        return found / found.sum(axis=1, keepdims=True)

    return descend(cues.ids, len(terms), np.arange(len(terms)), shares)
