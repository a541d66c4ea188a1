"""The co-occurrence graph."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from cooc_graph.embeddings.source import Embeddings
from cooc_graph.ragged import Ragged
from cooc_graph.settings import Settings
from cooc_graph.shards import Shards
from cooc_graph.terms.vocabulary import Mentions, Vocabulary

if TYPE_CHECKING:
    import igraph


class Edges(NamedTuple):
    """Directed edges, in order of `source` and then `target` (int32 term numbers). The rest is float64."""

    source: np.ndarray
    target: np.ndarray
    weight: np.ndarray
    pmi: np.ndarray
    support: np.ndarray


@dataclass(frozen=True, repr=False)
class Graph:
    """Terms, the edges between them, and the documents that mention them.

    Where long documents were cut, `passages` has the distinct terms of each passage. `embeddings` has the documents'
    vectors, if they were asked for.
    """

    settings: Settings
    vocabulary: Vocabulary
    edges: Edges
    mentions: Mentions
    passages: Ragged | None = None
    embeddings: Embeddings | None = None

    @property
    def document_count(self) -> int:
        return self.mentions.terms.height()

    @property
    def vectors(self) -> np.ndarray | None:
        return None if self.embeddings is None else self.embeddings.vectors

    @property
    def passage_count(self) -> int:
        """How many pieces of evidence there are: passages, or whole documents."""
        return (self.passages or self.mentions.terms).height()

    def evidence(self) -> Ragged:
        """The distinct terms of each passage or whole document, less those that it only repeats or has in phrases."""
        return self.evidence_shards().joined()

    def evidence_shards(self) -> Shards[Ragged]:
        if self.passages:
            return Shards.of_rows(self.passages, self.passages.span)
        return self.mentions.shards().map(Mentions.evidence)

    def to_igraph(self) -> "igraph.Graph":
        """A directed graph with `name` and `df` on vertices, and `weight`, `pmi` and `support` on edges."""
        graph = as_igraph(len(self.vocabulary), self.edges.source, self.edges.target, directed=True)
        graph.vs["name"] = self.vocabulary.names
        graph.vs["df"] = self.vocabulary.df.tolist()
        for name in ("weight", "pmi", "support"):
            graph.es[name] = getattr(self.edges, name).tolist()
        return graph

    def __repr__(self) -> str:
        terms, edges = len(self.vocabulary), len(self.edges.source)
        return f"<Graph of {terms:,} terms and {edges:,} edges, from {self.document_count:,} documents>"


def as_igraph(count: int, source: np.ndarray, target: np.ndarray, directed: bool = False) -> "igraph.Graph":
    """igraph takes pairs of Python numbers several times as fast as an array."""
    import igraph

    return igraph.Graph(count, zip(source.tolist(), target.tolist(), strict=True), directed=directed)
