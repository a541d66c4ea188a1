"""A graph with its topics."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from cooc_graph.corpus.reading import text_batches
from cooc_graph.embeddings.vectors import Asked, with_vectors_like
from cooc_graph.forks import fork_safe
from cooc_graph.graph.graph import Graph
from cooc_graph.settings import Settings
from cooc_graph.terms.extraction import find_terms
from cooc_graph.topics.membership import find_documents
from cooc_graph.topics.tagging import tag_documents
from cooc_graph.topics.topic import Tags, Topic


@dataclass(frozen=True, repr=False)
class TopicModel:
    """A graph and its topics, best first."""

    graph: Graph
    topics: list[Topic]

    @classmethod
    def of(cls, graph: Graph, ranked: list[Topic], settings: Settings) -> Self:
        """The model of the topics that were `ranked` with these `settings`, once their documents have been found."""
        graph = replace(graph, settings=settings)
        return cls.tagged(graph, *find_documents(ranked, graph))

    @classmethod
    def tagged(cls, graph: Graph, topics: list[Topic], tags: Tags, **fields: Any) -> Self:
        """A model whose `tags` are at hand already."""
        model = cls(graph, topics, **fields)
        vars(model)["tags"] = tags  # Where the cached property keeps them.
        return model

    @property
    def main_topics(self) -> list[Topic]:
        """The topics that are no variation of another and are not hidden, best first."""
        return [topic for topic in self.topics if topic.variant_of is None and not topic.hidden]

    @property
    def settings(self) -> Settings:
        return self.graph.settings

    @property
    def vectors(self) -> np.ndarray | None:
        """With embeddings, a float32 row of length 1 for each document, or of zeros for a blank."""
        return self.graph.vectors

    @cached_property
    def tags(self) -> Tags:
        """The tags of the documents that the model was fitted on, as arrays."""
        return tag_documents(
            self.graph.vocabulary, self.graph.mentions, self.topics, self.settings, vectors=self.vectors
        )

    @fork_safe
    def tag(
        self, texts: Any, *, text_field: str | None = None, embeddings: Asked = None, embedding_field: str | None = None
    ) -> list[list[tuple[Topic, float]]]:
        """For each text, its topics and their scores, best first.

        A model that embedded its documents embeds these too. If you brought the vectors, bring those of these texts.
        """
        source = self.graph.embeddings.source if self.graph.embeddings else None
        texts, vectors = with_vectors_like(source, texts, text_field, embeddings, embedding_field)
        terms = find_terms(text_batches(texts, text_field=text_field), self.settings, self.graph.vocabulary.forms)
        tags = tag_documents(terms.vocabulary, terms.mentions, self.topics, self.settings, vectors=vectors)
        return tags.by_document(self.topics, terms.mentions.terms.height())

    def __repr__(self) -> str:
        return f"<Model of {len(self.topics):,} topics on {self.graph!r}>"
