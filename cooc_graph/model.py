"""The library's main functions, which need no server."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, replace
from functools import partial
from typing import TYPE_CHECKING, Any

import polars as pl

from cooc_graph import editing, frames, parallel
from cooc_graph.codes import drafting
from cooc_graph.codes.coding import Coding, apply_codes, read_codes
from cooc_graph.codes.fitted import Codes, corpus_of, required
from cooc_graph.codes.sheets import Table
from cooc_graph.corpus.conditions import Where
from cooc_graph.corpus.documents import Documents
from cooc_graph.corpus.options import ReadOptions
from cooc_graph.corpus.reading import read_documents, text_batches
from cooc_graph.embeddings.source import Embeddings
from cooc_graph.embeddings.vectors import Asked, embeddings_of, with_embeddings
from cooc_graph.errors import InputError, option
from cooc_graph.fitting import fit_graph
from cooc_graph.forks import fork_safe
from cooc_graph.graph.cooccurrence import find_edges
from cooc_graph.graph.graph import Graph
from cooc_graph.progress import note
from cooc_graph.saving.archive import FilePath
from cooc_graph.saving.parts import load_parts, save_parts
from cooc_graph.settings import MINE_STAGES, Settings
from cooc_graph.shards import Shards
from cooc_graph.terms.extraction import Terms, learn_terms, terms_of
from cooc_graph.terms.lexicon import read_lexicon
from cooc_graph.terms.lookup import term_number
from cooc_graph.terms.mentions import distinct_terms
from cooc_graph.themes.hierarchy import Hierarchy, themes_if_any, word_settings
from cooc_graph.themes.settings import ThemeSettings
from cooc_graph.topics.diagnosis import why_no_topics
from cooc_graph.topics.mining import find_candidates, rank_candidates
from cooc_graph.topics.model import TopicModel
from cooc_graph.topics.topic import Topic

if TYPE_CHECKING:
    from cooc_graph.map.figure import Map


@dataclass(frozen=True, repr=False)
class Model(TopicModel):
    """A graph; its topics, best first; its `themes`, or None if they were not asked for or it has none; and the
    `documents` that it was fitted on, with their ids and fields, or None if it was made without them.

    One that `is_stale` was read from a store whose documents had changed since the last `mine`. `coding` is
    what `codes` reads.
    """

    themes: Hierarchy | None = None
    documents: Documents | None = None
    is_stale: bool = False
    coding: Coding | None = None

    def revised(self, **changes: Any) -> "Model":
        """A model with these `changes` to its fields, and the same tags."""
        model = replace(self, **changes)
        vars(model)["tags"] = self.tags  # Where the cached property keeps them.
        return model

    def with_themes(self, themes: Hierarchy | None) -> "Model":
        return self.revised(themes=themes)

    @fork_safe
    def topic_table(self) -> pl.DataFrame:
        """A row for each topic, best first, with its narrowest theme. A main topic has no `variant_of`."""
        return frames.topic_table(self, self.themes)

    @fork_safe
    def theme_table(self) -> pl.DataFrame:
        """A row for each theme, parents before children, with its phrases and its topics' ids."""
        return frames.theme_table(self, self.themes)

    @fork_safe
    def document_table(self) -> pl.DataFrame:
        """A row for each document, in the order given: its id and fields, its theme at each level, its main topics."""
        return frames.document_table(self, self.themes, self.documents)

    @fork_safe
    def map(self, *, where: Where = None, color: str | None = None) -> "Map":
        """The main topics as dots in regions for the themes. It draws itself in a notebook, and has `save(path)`.

        `color` is "theme", "time" or "typical". With `where`, such as "rating<=2", the dots count only those documents,
        and by default their colour shows how typical each topic is of them.
        """
        from cooc_graph.map.fitted import fitted_map

        return fitted_map(self, self.themes, self.documents, where, color)

    def _repr_html_(self) -> str:
        return frames.as_html(self, self.themes)

    def rename(self, id: editing.Id, name: str | None = None, *, undo: bool = False) -> "Model":
        """A copy in which a topic or a theme has this `name` or, with `undo`, its mined name again."""
        id, name = self._known(id), editing.new_name(name, undo)
        return self._edited(lambda items: editing.after_renaming(items, id, name))

    def hide(self, *ids: editing.Id, undo: bool = False) -> "Model":
        """A copy without these topics and their variations, or these themes and those below. `undo` shows them again.

        They stay in `topics` and `themes`, marked as `hidden`.
        """
        known = {self._known(id) for id in ids}
        return self._edited(lambda items: editing.after_hiding(items, known, undo))

    def _known(self, given: editing.Id) -> str:
        id = editing.id_of(given)
        if not any(item.id == id for item in (*self.topics, *(self.themes or ()))):
            ranked = next((topic.id for topic in self.topics if str(topic.rank) == id), None)
            raise editing.unknown_id(id, ranked, "`topic_table()` and `theme_table()` give the ids.")
        return id

    def _edited(self, edit: Callable[[list[Any]], list[Any]]) -> "Model":
        themes = self.themes and replace(self.themes, themes=edit(self.themes.themes))
        return self.revised(topics=edit(self.topics), themes=themes)

    def draft_codebook(self, *, level: int = drafting.LEVEL) -> pl.DataFrame:
        """A codebook to start from: a row for each theme at `level` or, with no themes, for each of the best topics."""
        if self.themes:
            return drafting.draft_of_themes(required(self.documents), self.themes, level)
        return drafting.draft_of_topics(required(self.documents), self.topics, self.tags)

    @fork_safe
    def with_codes(self, codebook: Table, *, marks: Table = None, fresh: bool = False) -> "Model":
        """A copy whose documents are coded by a codebook: a file, a frame, or a dict for each row.

        It may also be another model's `codes.rules`, or the file that those were saved to. See `jobs.apply_codes`.
        """
        corpus, earlier = corpus_of(self, self.themes, self.documents), self.coding and self.coding.rules
        return self.revised(coding=apply_codes(read_codes(codebook), corpus, earlier, marks, fresh))

    @property
    def codes(self) -> Codes | None:
        """The codes that `with_codes` gave, if any: their `summary`, `table` and `links`, and how to `check` them."""
        return self.coding and Codes(self.coding, self, self.documents)

    @fork_safe
    def save(self, path: FilePath, *, documents: bool = True) -> None:
        """Write the model to one file, for `cooc_graph.load`. It holds the texts, unless `documents` is False."""
        parts = {spec.name: getattr(self, spec.name) for spec in fields(self)} | {"tags": self.tags}
        save_parts(path, parts if documents else parts | {"documents": None})


@fork_safe
def load(path: FilePath) -> Model:
    """The model that `Model.save` wrote to `path`."""
    return Model.tagged(**load_parts(path))


def graph_of(
    texts: Any, settings: Settings, text_field: str | None = None, embeddings: Embeddings | None = None
) -> Graph:
    """The graph of `texts`. Its settings have the choices that were made for this corpus."""
    return _graph_of_terms(learn_terms(text_batches(texts, text_field=text_field), settings), embeddings)


def fit_documents(
    documents: Documents, settings: Settings, themes: ThemeSettings | None, embeddings: Embeddings | None = None
) -> Model:
    """The model of documents that have been read, with `themes` if there are settings for them."""
    return model_with_themes(documents, settings, themes, model_of, embeddings).revised(documents=documents)


def model_with_themes(
    texts: Any,
    settings: Settings,
    themes: ThemeSettings | None,
    mine: Callable[[Graph], Model],
    embeddings: Embeddings | None = None,
) -> Model:
    """What `mine` makes of the graph of `texts` and, if there are settings for them, their `themes`.

    The words are read once for both, unless the topics are to be mined from text that is not cleaned.
    """
    if themes is None:
        return mine(graph_of(texts, settings, embeddings=embeddings))
    lexicon = read_lexicon(text_batches(texts), settings)
    clean = lexicon if settings.clean else read_lexicon(text_batches(texts), word_settings(settings))
    # Neither needs the other, and each alone would leave a core idle at times.
    with parallel.beside(partial(themes_if_any, clean, themes, embeddings)) as hierarchy:
        terms = terms_of(lexicon)
        del lexicon, clean
        graph = _graph_of_terms(terms, embeddings)
        del terms
        return mine(graph).with_themes(hierarchy())


def _graph_of_terms(terms: Terms, embeddings: Embeddings | None) -> Graph:
    sequences, count = terms.sequences, len(terms.vocabulary)
    settings = fit_graph(terms.settings, sequences.height(), len(sequences.values))
    shards = Shards.of_rows(sequences, sequences.span)
    passages = shards.map(distinct_terms, count).joined() if settings.passage_length else None
    return Graph(
        settings, terms.vocabulary, find_edges(sequences, count, settings), terms.mentions, passages, embeddings
    )


def model_of(graph: Graph, settings: Settings | None = None, around: int | None = None) -> Model:
    """The topics of `graph`, by its own settings unless others are given.

    The model's settings have the choices that were made for this corpus.
    """
    candidates = find_candidates(graph.vocabulary, graph.edges, graph.passage_count, settings or graph.settings, around)
    ranked = rank_candidates(candidates, graph)
    if not ranked and around is None:
        note(why_no_topics(graph, candidates.sets.height()))
    return Model.of(graph, ranked, candidates.settings)


def all_settings(
    preset: str | None, themes: bool, keywords: Mapping[str, Any]
) -> tuple[Settings, ThemeSettings | None]:
    """The settings of the topics and, if `themes` are wanted, of those. One `seed` serves both."""
    own, others = ThemeSettings.among(keywords)
    if not themes and (given := own.keys() - {"seed"}):
        raise InputError(
            f"{option(min(given))} shapes the themes, and {option('themes', False)} asks for none. Leave one out."
        )
    return Settings.of(preset, seed=own.get("seed"), **others), ThemeSettings(**own) if themes else None


@fork_safe
def build_graph(
    texts: Any,
    *,
    preset: str | None = None,
    text_field: str | None = None,
    embeddings: Asked = None,
    embedding_field: str | None = None,
    threads: int | None = None,
    scheduler: str | None = None,
    **settings: Any,
) -> Graph:
    """The co-occurrence graph of `texts`: strings, mappings, a pandas or polars frame, or `Path`s to read.

    Other keywords are settings, named as the flags are: `window=20`.
    """
    with parallel.using(threads, scheduler):
        asked = Settings.of(preset, **settings)
        texts, found = with_embeddings(texts, text_field, embeddings, embedding_field, asked.language)
        return graph_of(texts, asked, text_field, found)


@fork_safe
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
    seed_term = None if around is None else term_number(around, graph.vocabulary.names, graph.vocabulary.forms)
    with parallel.using(threads, scheduler):
        return model_of(
            graph, graph.settings.unfitted(MINE_STAGES).revised(MINE_STAGES, preset, **settings), seed_term
        ).topics


@fork_safe
def fit(
    texts: Any,
    *,
    themes: bool = True,
    embeddings: Asked = None,
    preset: str | None = None,
    text_field: str | None = None,
    threads: int | None = None,
    scheduler: str | None = None,
    **settings: Any,
) -> Model:
    """`build_graph`, `mine` and, unless `themes` is False, `build_themes`, with the keywords of all three.

    The options for reading, such as `id_field`, are keywords too. Without an id field, a pandas index gives the ids.
    `embeddings` is True for the default model, a model's name or folder, or an array with a row for each text.
    """
    options, settings = ReadOptions.among(settings)
    with parallel.using(threads, scheduler):
        asked = all_settings(preset, themes, settings)
        documents = read_documents(texts, index_as_ids=True, text_field=text_field, **options)
        return fit_documents(documents, *asked, embeddings_of(documents, embeddings, asked[0].language))
