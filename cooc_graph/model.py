"""The library's main functions, which need no server."""

from collections.abc import Sized
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cached_property
from typing import Any

from cooc_graph import parallel
from cooc_graph.corpus.reading import text_batches
from cooc_graph.errors import InputError
from cooc_graph.fitting import fit_graph
from cooc_graph.graph.cooccurrence import find_edges
from cooc_graph.graph.graph import Graph
from cooc_graph.progress import note
from cooc_graph.settings import MINE_STAGES, Settings
from cooc_graph.terms.extraction import find_terms, learn_terms
from cooc_graph.terms.mentions import distinct_terms
from cooc_graph.terms.typed import spellings_of
from cooc_graph.topics.diagnosis import why_no_topics
from cooc_graph.topics.mining import find_candidates, rank_candidates
from cooc_graph.topics.tagging import tag_documents
from cooc_graph.topics.topic import Tags, Topic


@dataclass(frozen=True, repr=False)
class Model:
    """A graph and its topics, best first."""

    graph: Graph
    topics: list[Topic]

    @property
    def settings(self) -> Settings:
        return self.graph.settings

    @cached_property
    def tags(self) -> Tags:
        """The tags of the documents that the model was fitted on, as arrays."""
        return tag_documents(self.graph.vocabulary, self.graph.mentions, self.topics, self.settings)

    def tag(self, texts: Any, *, text_field: str | None = None) -> list[list[tuple[Topic, float]]]:
        """For each text, its topics and their scores, best first."""
        terms = find_terms(text_batches(texts, text_field=text_field), self.settings, self.graph.vocabulary.forms)
        tags = tag_documents(terms.vocabulary, terms.mentions, self.topics, self.settings)
        return tags.by_document(self.topics, terms.mentions.terms.height())

    def __repr__(self) -> str:
        return f"<Model of {len(self.topics):,} topics on {self.graph!r}>"


def graph_of(texts: Any, settings: Settings, text_field: str | None = None) -> Graph:
    """The graph of `texts`. Its settings have the choices that were made for this corpus."""
    total = len(texts) if isinstance(texts, Sized) else None
    terms = learn_terms(text_batches(texts, text_field=text_field), settings, total)
    sequences, count = terms.sequences, len(terms.vocabulary)
    settings = fit_graph(terms.settings, sequences.height(), len(sequences.values))
    passages = distinct_terms(sequences, count) if settings.passage_length else None
    return Graph(settings, terms.vocabulary, find_edges(sequences, count, settings), terms.mentions, passages)


def model_of(graph: Graph, settings: Settings, around: int | None = None) -> Model:
    """The topics of `graph`. The model's settings have the choices that were made for this corpus."""
    candidates = find_candidates(graph.vocabulary, graph.edges, graph.passage_count, settings, around)
    topics = rank_candidates(candidates, graph)
    if not topics and around is None:
        note(why_no_topics(graph, candidates.sets.height()))
    return Model(replace(graph, settings=candidates.settings), topics)


def build_graph(
    texts: Any,
    *,
    preset: str | None = None,
    text_field: str | None = None,
    threads: int | None = None,
    scheduler: str | None = None,
    **settings: Any,
) -> Graph:
    """The co-occurrence graph of `texts`: strings, mappings, a pandas or polars frame, or `Path`s to read.

    Other keywords are settings, named as the flags are: `window=20`.
    """
    with parallel.using(threads, scheduler):
        return graph_of(texts, Settings.of(preset, **settings), text_field)


def mine(
    graph: Graph,
    *,
    around: str | None = None,
    preset: str | None = None,
    threads: int | None = None,
    scheduler: str | None = None,
    **settings: Any,
) -> list[Topic]:
    """The topics of `graph`, or only those that hold the term `around`, best first.

    Settings that neither `preset` nor a keyword gives are those that the graph was built with.
    """
    seed_term = None if around is None else _term_number(graph, around)
    with parallel.using(threads, scheduler):
        return model_of(
            graph, graph.settings.unfitted(MINE_STAGES).revised(MINE_STAGES, preset, **settings), seed_term
        ).topics


def fit(
    texts: Any,
    *,
    preset: str | None = None,
    text_field: str | None = None,
    threads: int | None = None,
    scheduler: str | None = None,
    **settings: Any,
) -> Model:
    """`build_graph` and then `mine`."""
    with parallel.using(threads, scheduler):
        graph = graph_of(texts, Settings.of(preset, **settings), text_field)
        return model_of(graph, graph.settings)


def _term_number(graph: Graph, term: str) -> int:
    names, forms = graph.vocabulary.names, graph.vocabulary.forms
    typed = spellings_of(term)
    wanted = set(typed)
    for name in (*typed, *(name for name, spellings in forms.items() if not wanted.isdisjoint(spellings))):
        if name in names:
            return names.index(name)
    near = get_close_matches(typed[-1], names)
    raise InputError(f"The graph has no term {term!r}." + (f" Did you mean: {', '.join(near)}?" if near else ""))
