"""Draft, apply, check and save the codes of a stored corpus, and code the documents that come later."""

import os
from collections.abc import Sequence
from functools import cache, partial
from typing import Any

import numpy as np
import polars as pl

from cooc_graph import parallel
from cooc_graph.codes import coding, drafting
from cooc_graph.codes.defining import Corpus
from cooc_graph.codes.frozen import FrozenThemes, FrozenTopics
from cooc_graph.codes.marks import SAMPLE_SIZE
from cooc_graph.codes.rules import Rules
from cooc_graph.codes.sheets import Table
from cooc_graph.codes.summary import Summary
from cooc_graph.corpus.documents import Documents
from cooc_graph.corpus.reading import Source, read_documents
from cooc_graph.embeddings.source import Embeddings
from cooc_graph.embeddings.vectors import Asked
from cooc_graph.errors import InputError, StoreError
from cooc_graph.explore.codes import code_summary
from cooc_graph.explore.groups import stored_groups
from cooc_graph.progress import note
from cooc_graph.settings import Settings
from cooc_graph.store import reading
from cooc_graph.store.codes import add_links, read_coding, read_rules, replace_codes, stored_names
from cooc_graph.store.connection import Store, one_version
from cooc_graph.store.schema import vector_source
from cooc_graph.store.tables import Change
from cooc_graph.store.themes import read_cues, read_hierarchy, read_themes
from cooc_graph.store.vectors import read_embeddings
from cooc_graph.store.writer import Writer, writing


@one_version
def draft_codebook(store: Store, *, level: int = drafting.LEVEL) -> pl.DataFrame:
    """A codebook to start from: a row for each theme at `level` or, with no themes, for each of the best topics."""
    store.corpus()
    documents = _read_texts(store)
    if hierarchy := read_hierarchy(store, documents.frame["id"].to_list()):
        return drafting.draft_of_themes(documents, hierarchy, level)
    topics = drafting.best_topics(reading.read_topics(store))
    tags = reading.read_tags(store, [topic.id for topic in topics], documents.frame["position"].to_numpy())
    return drafting.draft_of_topics(documents, topics, tags)


def apply_codes(
    store: Store,
    codebook: Table | Rules,
    *,
    marks: Table | Sequence[Table] | None = None,
    fresh: bool = False,
    force: bool = False,
    threads: int | None = None,
) -> Summary:
    """Replace the stored codes by those of a codebook, or of a file that `save_codes` wrote.

    The marked samples `marks` count as examples and counter-examples. Themes and topics that the stored codes took
    keep their meaning, unless `fresh` asks for today's.
    """
    codes = coding.read_codes(codebook)  # A mistake in the file shows before a server is started.
    store.corpus()
    with parallel.using(threads), writing(store) as writer:
        documents, settings = _read_texts(store), Settings.from_properties(writer.corpus)

        def themes() -> FrozenThemes | None:
            cues = read_cues(store, writer.corpus)
            return FrozenThemes.of(cues, read_themes(store)) if cues else None

        def topics() -> FrozenTopics:
            return FrozenTopics(
                reading.read_topics(store), settings, reading.read_forms(store), vector_source(writer.corpus)
            )

        embeddings = cache(partial(read_embeddings, store, writer.corpus, documents.frame["id"].to_list()))
        corpus = Corpus(documents, settings, embeddings, themes, topics)
        coded = coding.apply_codes(codes, corpus, _earlier_rules(writer), marks, fresh)
        writer.commit(replace_codes(coded, documents.frame["id"]), force)
    return code_summary(store)


def codes_of_documents(writer: Writer, documents: Documents, vectors: np.ndarray | None) -> Change:
    """The links from new documents to the stored codes."""
    if (rules := read_rules(writer.store, writer.corpus)) is None:
        return Change()
    source = vector_source(writer.corpus)
    embeddings = Embeddings(vectors, source) if source and vectors is not None else None
    links = coding.code_documents(rules, documents, lambda: embeddings)
    return add_links(links, documents.frame["id"], stored_names(writer.store, rules))


def code(
    store: Store, source: Source, *, embeddings: Asked = None, threads: int | None = None, **options: Any
) -> dict[str, list[tuple[str, float, str]]]:
    """For the id of each document of `source`, each code's name, score and reason, best first. Nothing is stored."""
    documents = read_documents(source, **options)
    with parallel.using(threads):
        return dict(zip(documents.frame["id"], coding.code_new(_rules(store), documents, embeddings), strict=True))


@one_version
def code_sample(store: Store, size: int = SAMPLE_SIZE, *, seed: int = 0) -> pl.DataFrame:
    """A random sample for a person to mark: an x under each code that fits, or under `no code`."""
    return coding.sample_sheet(_rules(store), _read_texts(store), size, seed)


def check_codes(store: Store, marks: Table) -> pl.DataFrame:
    """From a marked sample, each code's precision, recall and corrected count, with 95% intervals."""
    return coding.check(*_read_coded(store), marks)


def save_codes(store: Store, path: str | os.PathLike[str]) -> None:
    """Write the stored rules to a file, which `apply_codes` takes in place of a codebook, for another corpus."""
    _rules(store).save(path)


@one_version
def _rules(store: Store) -> Rules:
    if (rules := read_rules(store, store.corpus())) is None:
        stored_groups(store, "codes")
        raise StoreError("The rules of the codes were deleted. Apply the codebook again.")
    return rules


@one_version
def _read_coded(store: Store) -> tuple[coding.Coding, Documents]:
    rules, documents = _rules(store), _read_texts(store)
    return read_coding(store, rules, documents.frame["position"].to_numpy()), documents


def _earlier_rules(writer: Writer) -> Rules | None:
    """Applying a codebook must be a way out of rules that were damaged in Cypher."""
    try:
        return read_rules(writer.store, writer.corpus)
    except InputError:
        note("The stored rules cannot be read, so themes and topics are taken as they are today.")
        return None


def _read_texts(store: Store) -> Documents:
    """The stored documents, with no columns but `position`, `id` and `text`."""
    return Documents("", reading.read_documents(store, "text").with_columns(pl.col("text").fill_null("")))
