"""Themes and topics as they were when a code took them. They find the same documents whatever is mined later."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, Self

import numpy as np
import polars as pl

from cooc_graph.corpus.documents import Documents
from cooc_graph.corpus.reading import text_batches
from cooc_graph.embeddings.source import VectorSource
from cooc_graph.settings import Settings
from cooc_graph.terms.extraction import find_terms
from cooc_graph.themes.cues import Cues
from cooc_graph.themes.linking import place_documents
from cooc_graph.themes.tree import Theme
from cooc_graph.topics.tagging import tag_documents
from cooc_graph.topics.topic import Topic

_DIGEST_LENGTH = 8


class FrozenThemes(NamedTuple):
    """A whole tree, since a text's theme depends on all the others. `names` are by id."""

    version: str
    cues: Cues
    names: dict[str, str]

    @classmethod
    def of(cls, cues: Cues, themes: Iterable[Theme]) -> Self:
        # It starts with a letter, so that no spreadsheet reads a number.
        digest = hashlib.sha256(json.dumps(json.loads(cues.to_json()), sort_keys=True).encode()).hexdigest()
        return cls(f"v{digest[:_DIGEST_LENGTH]}", cues, {theme.id: theme.name for theme in themes})

    @property
    def source(self) -> VectorSource | None:
        return self.cues.source

    def members(self, documents: Documents, vectors: np.ndarray | None) -> pl.DataFrame:
        """The `document`, the theme's `id`, the `score` and the `reason` of each link."""
        rows, places, scores = place_documents(self.cues, documents, vectors).links()
        return _members("theme", {id: self.names[id] for id in self.cues.ids}, rows, places, scores)

    def to_plain(self) -> dict[str, Any]:
        return self._asdict() | {"cues": self.cues.to_json()}

    @classmethod
    def from_plain(cls, plain: Mapping[str, Any]) -> Self:
        return cls(plain["version"], Cues.from_json(plain["cues"]), plain["names"])


class FrozenTopics(NamedTuple):
    """Topics of one `mine`, with what it takes to find their terms in a text. Any vectors came from `source`."""

    topics: list[Topic]
    settings: Settings
    forms: Mapping[str, list[str]]
    source: VectorSource | None

    def among(self, ids: set[str]) -> "FrozenTopics":
        return self._replace(topics=[topic for topic in self.topics if topic.id in ids])

    def members(self, documents: Documents, vectors: np.ndarray | None) -> pl.DataFrame:
        """As `FrozenThemes.members`."""
        terms = find_terms(text_batches(documents), self.settings, self.forms)
        tags = tag_documents(terms.vocabulary, terms.mentions, self.topics, self.settings, vectors=vectors)
        return _members("topic", {topic.id: topic.name for topic in self.topics}, *tags)

    def to_plain(self) -> dict[str, Any]:
        return {
            "topics": [vars(topic) for topic in self.topics],
            "settings": self.settings.to_properties(),
            "forms": dict(self.forms),
            "source": self.source and self.source.to_json(),
        }

    @classmethod
    def from_plain(cls, plain: Mapping[str, Any]) -> Self:
        topics = list(map(Topic.from_lists, plain["topics"]))
        source = plain["source"] and VectorSource.from_json(plain["source"])
        return cls(topics, Settings.from_properties(plain["settings"]), plain["forms"], source)


def _members(
    noun: str, names: Mapping[str, str], rows: np.ndarray, places: np.ndarray, scores: np.ndarray
) -> pl.DataFrame:
    groups = pl.DataFrame({"id": list(names), "reason": [f"{noun} {id}: {name}" for id, name in names.items()]})
    return groups[places].with_columns(
        document=pl.Series(rows, dtype=pl.Int64), score=pl.Series(scores, dtype=pl.Float64)
    )
