"""Mine the topics of a stored corpus."""

from dataclasses import replace
from typing import Any, NamedTuple

from cooc_graph import parallel
from cooc_graph.embeddings.source import Embeddings
from cooc_graph.embeddings.vectors import Asked, is_asked
from cooc_graph.errors import InputError, option
from cooc_graph.explore.terms import resolve_term
from cooc_graph.graph.graph import Graph
from cooc_graph.jobs.around import mine_around
from cooc_graph.jobs.carrying import Carrier
from cooc_graph.jobs.continuity import as_loaded, differences, rank_keeping
from cooc_graph.jobs.themes import themes_in_place_of_stored, themes_of_topics
from cooc_graph.jobs.vectors import new_embeddings
from cooc_graph.model import Model, all_settings, model_of, model_with_themes
from cooc_graph.progress import note
from cooc_graph.settings import MINE_STAGES, Settings
from cooc_graph.store import changes, reading
from cooc_graph.store.connection import Store
from cooc_graph.store.schema import EMBEDDING, THEME, TOPIC
from cooc_graph.store.tables import Change
from cooc_graph.store.themes import has_stale_themes, read_theme_settings
from cooc_graph.store.vectors import read_embeddings, replace_vectors
from cooc_graph.store.writer import Writer, writing
from cooc_graph.themes.hierarchy import lexicon_for_themes, themes_if_any
from cooc_graph.themes.settings import ThemeSettings
from cooc_graph.topics.mining import find_candidates
from cooc_graph.topics.topic import Topic


class Mined(NamedTuple):
    """The `topics` now stored (with `around`, those that hold the term), and which are `new` and which are `gone`."""

    settings: Settings
    topics: list[Topic]
    new: list[Topic]
    gone: list[Topic]


def mine(
    store: Store,
    *,
    around: str | None = None,
    fresh: bool = False,
    themes: bool | None = None,
    embeddings: Asked = None,
    force: bool = False,
    preset: str | None = None,
    threads: int | None = None,
    scheduler: str | None = None,
    **settings: Any,
) -> Mined:
    """Bring the stored graph and themes up to date with the documents, mine its topics, and tag the documents.

    Settings that are not given are the stored ones. While they stay the same, the stored topics that still hold are
    kept, unless `fresh` is given. With `around`, topics of that term are added and nothing else changes.
    A corpus with no themes gets them if `themes` is True or, by default, with its first topics. Settings of the
    hierarchy, such as `branching`, build them anew. So do `embeddings` that the corpus does not have yet: True for the
    default model, a model's name or folder, or an array with a row for each document, in the order of reading.
    """
    shape, settings = ThemeSettings.among(settings, besides="seed")
    all_settings(None, themes is not False, shape)
    store.corpus()
    with parallel.using(threads, scheduler), writing(store) as writer:
        stored = Settings.from_properties(writer.corpus)
        asked = stored.unfitted().revised(MINE_STAGES, preset, **settings)
        if around is None:
            wants_first = not writer.corpus.get(THEME.tally) and (
                not writer.corpus["topics"] if themes is None else themes
            )
            embedded = new_embeddings(store, writer.corpus, embeddings)
            is_outdated = has_stale_themes(writer.corpus) or (embedded and writer.corpus.get(THEME.tally))
            theme_settings = _reshaped(store, shape) if shape or wants_first or is_outdated else None
            return _mine_all(writer, stored, asked, theme_settings, embedded, fresh, force)
        if is_asked(embeddings):
            raise InputError(f"{option('around')} changes nothing else. Give {option('embeddings')} without it.")
        if shape:
            raise InputError(f"{option('around')} leaves the themes as they are. Leave out {option(min(shape))}.")
        term = resolve_term(store, around)
        used, new = mine_around(writer, term, stored, asked)
        return Mined(used, reading.read_topics(store, [term]), new, [])


def _reshaped(store: Store, shape: dict[str, Any]) -> ThemeSettings:
    """The settings of the stored themes, or the defaults, with those of `shape`. A depth replaces a branching."""
    return replace(read_theme_settings(store), **({"branching": None} | shape if "depth" in shape else shape))


def _mine_all(
    writer: Writer,
    stored: Settings,
    asked: Settings,
    theme_settings: ThemeSettings | None,
    embedded: Embeddings | None,
    fresh: bool,
    force: bool,
) -> Mined:
    """With `theme_settings` the themes are built anew, and without them the new topics are linked to those stored.

    What was just `embedded` takes the place of any stored vectors.
    """
    store, corpus = writer.store, writer.corpus
    # A corpus that an earlier release stored gets the words inside its phrases now.
    stale_graph = corpus["stale"] or asked.nested_terms != stored.nested_terms
    documents = reading.read_documents(store, *["text"] * bool(stale_graph or theme_settings))
    ids, before = documents["id"], reading.read_topics(store)
    embeddings = embedded or read_embeddings(store, corpus, ids.to_list())

    def mine_graph(graph: Graph) -> Model:
        if fresh or not before or differences(asked, stored, ("topics",)):
            return model_of(graph)
        candidates = find_candidates(graph.vocabulary, graph.edges, graph.passage_count, graph.settings)
        return Model.of(graph, rank_keeping(candidates, before, graph), candidates.settings)

    if stale_graph:
        model = model_with_themes(documents["text"], asked, theme_settings, mine_graph, embeddings)
        change = changes.replace_graph(model.graph, ids)
    else:
        model = mine_graph(replace(reading.read_graph(store, documents, embeddings), settings=as_loaded(asked, stored)))
        change = Change()
        if theme_settings:
            lexicon = lexicon_for_themes(documents["text"], model.settings)
            model = model.with_themes(themes_if_any(lexicon, theme_settings, embeddings))
    # The stored vectors outnumber the documents' if the user has deleted a document in Cypher.
    if embeddings and (embedded or embeddings.vectors.any(axis=1).sum() != corpus[EMBEDDING.tally]):
        change += replace_vectors(embeddings, ids)
    carrier = Carrier(writer, documents["position"].to_numpy())
    model = model.revised(topics=carrier.to_topics(before, model.topics, model.tags))
    change += changes.set_settings(model.settings) + Change(retired={TOPIC: None})
    change += changes.add_topics(model.topics, model.tags, ids)
    if theme_settings:
        themes, linked = themes_in_place_of_stored(store, carrier, model.themes, ids, model.topics, model.tags)
        model, change = model.with_themes(themes), change + linked
    else:
        change += themes_of_topics(writer, model.topics, model.tags, ids)
    carrier.commit(change, force)
    if model.themes:
        note(f"Built {len(model.themes):,} themes, {len(model.themes.children())} of them at the top.")
    return Mined(model.settings, model.topics, _not_in(model.topics, before), _not_in(before, model.topics))


def _not_in(topics: list[Topic], others: list[Topic]) -> list[Topic]:
    ids = {topic.id for topic in others}
    return [topic for topic in topics if topic.id not in ids]
