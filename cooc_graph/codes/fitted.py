"""The codes of a fitted model, for use in Python with no server."""

import os
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl

from cooc_graph.codes import coding
from cooc_graph.codes.coding import Coding
from cooc_graph.codes.columns import code_columns
from cooc_graph.codes.defining import Corpus
from cooc_graph.codes.frozen import FrozenThemes, FrozenTopics
from cooc_graph.codes.marks import SAMPLE_SIZE
from cooc_graph.codes.rules import Rules
from cooc_graph.codes.sheets import Table
from cooc_graph.codes.summary import Subject, Summary, summarize, uncoded_among
from cooc_graph.corpus.documents import Documents
from cooc_graph.corpus.reading import read_documents
from cooc_graph.embeddings.vectors import Asked
from cooc_graph.errors import InputError
from cooc_graph.forks import fork_safe
from cooc_graph.themes.hierarchy import Hierarchy
from cooc_graph.topics.model import TopicModel


@dataclass(frozen=True, repr=False)
class Codes:
    """What `model.codes` is. Printing it shows the summary."""

    _coding: Coding
    _model: TopicModel
    _documents: Documents | None

    @property
    def rules(self) -> Rules:
        """What another model's `with_codes` takes, to code its documents in the same way."""
        return self._coding.rules

    def summary(self) -> Summary:
        """Each code's count and share, the overlaps, and what the uncoded documents are about."""
        model, members = self._model, self._coding.members()
        written = set(np.flatnonzero(required(self._documents).are_written()).tolist())
        is_uncoded = np.zeros(model.graph.document_count, bool)
        is_uncoded[list(uncoded_among(written, members))] = True
        tagged = np.bincount(model.tags.topic[is_uncoded[model.tags.document]], minlength=len(model.topics))
        topics = (
            Subject(topic.id, topic.name, count, topic.documents)
            for topic, count in zip(model.topics, tagged.tolist(), strict=True)
            if not (topic.variant_of or topic.hidden)
        )
        names, df = model.graph.vocabulary.names, model.graph.vocabulary.df
        mentioned = model.graph.mentions.terms.take(np.flatnonzero(is_uncoded)).tally(len(names))
        return summarize(members, written, topics, map(Subject, names, names, mentioned.tolist(), df.tolist()))

    def table(self) -> pl.DataFrame:
        """A row for each document, with its id and fields, and a column of 1 or 0 for each code. Blanks have null."""
        documents = required(self._documents)
        given, row = documents.frame.drop("text").with_columns(documents.texts), pl.int_range(pl.len())
        flags = zip(code_columns(self.rules.names, given.columns), self._coding.members().values(), strict=True)
        otherwise = pl.when(pl.lit(pl.Series(documents.are_written()))).then(0)
        return given.with_columns(
            pl.when(row.is_in(rows)).then(1).otherwise(otherwise).cast(pl.Int64).alias(name) for name, rows in flags
        )

    def links(self) -> pl.DataFrame:
        """A row for each code of each document, the best first: its `id`, the `code`, the `score` and the `reason`."""
        links, ids = self._coding.links, required(self._documents).frame["id"]
        named = {"id": ids.gather(links["document"]), "code": pl.Series(self.rules.names).gather(links["code"])}
        return pl.DataFrame(named).hstack(links.select("score", "reason"))

    @fork_safe
    def code(self, texts: Any, *, embeddings: Asked = None, **options: Any) -> list[list[tuple[str, float, str]]]:
        """For each new text, the name, the score and the reason of each of its codes, best first."""
        return coding.code_new(self.rules, read_documents(texts, **options), embeddings)

    def sample(self, size: int = SAMPLE_SIZE, *, seed: int = 0) -> pl.DataFrame:
        """A random sample for a person to mark: an x under each code that fits, or under `no code`."""
        return coding.sample_sheet(self.rules, required(self._documents), size, seed)

    def check(self, marks: Table) -> pl.DataFrame:
        """From a marked sample, each code's precision, recall and corrected count, with 95% intervals."""
        return coding.check(self._coding, required(self._documents), marks)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the rules to a file, which `with_codes` and `codes apply` take in place of a codebook."""
        self.rules.save(path)

    def __repr__(self) -> str:
        return repr(self.rules if self._documents is None else self.summary())


def corpus_of(model: TopicModel, themes: Hierarchy | None, documents: Documents | None) -> Corpus:
    embeddings = model.graph.embeddings
    return Corpus(
        required(documents),
        model.settings,
        lambda: embeddings,
        lambda: FrozenThemes.of(themes.cues, themes) if themes else None,
        lambda: FrozenTopics(
            model.topics, model.settings, model.graph.vocabulary.forms, embeddings and embeddings.source
        ),
    )


def required(documents: Documents | None) -> Documents:
    if documents is None:
        raise InputError(
            "The model has no documents, and codes need them. Use one that `fit` made, or saved with them."
        )
    return documents
