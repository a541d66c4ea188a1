"""Themes as changes to a store, and reading back what it takes to link documents and topics to them."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, fields
from typing import Any

import numpy as np
import polars as pl

from cooc_graph.progress import note
from cooc_graph.ragged import Ragged
from cooc_graph.store.bulk import node_columns, read_by_key, read_lists
from cooc_graph.store.connection import Store, one_version
from cooc_graph.store.edits import edit_columns, edit_fields
from cooc_graph.store.schema import HAS_PHRASE, PHRASE, SUBTHEME_OF, THEME, THEME_MODEL, Relation
from cooc_graph.store.tables import Change, Ends, Links, Nodes
from cooc_graph.themes.cues import Cues
from cooc_graph.themes.hierarchy import Hierarchy
from cooc_graph.themes.settings import ThemeSettings
from cooc_graph.themes.tree import Phrase, Placements, Theme, level_of

_KINDS = (THEME, PHRASE, THEME_MODEL)
_LINKS_OF_A_DOCUMENT = 10


def has_stale_themes(corpus: Mapping[str, Any]) -> bool:
    """Whether any part of a hierarchy is stored, and documents have come or gone since it was built."""
    return corpus.get("staleThemes", False) and any(corpus.get(kind.tally) for kind in _KINDS)


def remove_themes() -> Change:
    return Change(retired=dict.fromkeys(_KINDS), corpus={"staleThemes": None})


def replace_themes(hierarchy: Hierarchy) -> Change:
    """The themes and phrases of `hierarchy` in place of those stored, without their documents and topics."""
    themes = hierarchy.themes
    properties = {name: [getattr(theme, name) for theme in themes] for name in ("id", "level", "documents")}
    names, scores, frequencies = zip(*(phrase for theme in themes for phrase in theme.phrases), strict=True)
    model = {"name": "How texts find their themes", "cues": hierarchy.cues.to_json()}
    model |= {name: value for name, value in asdict(hierarchy.settings).items() if value is not None}
    nodes = [
        Nodes(THEME, pl.DataFrame(properties).hstack(edit_columns(themes))),
        Nodes(PHRASE, pl.DataFrame({"name": sorted(set(names))})),
        Nodes(THEME_MODEL, pl.DataFrame([model])),
    ]
    parents = {theme.id: theme.parent for theme in themes if theme.parent}
    ranks = Ragged.from_rows([range(1, len(theme.phrases) + 1) for theme in themes])
    values = {"rank": ranks.values, "score": np.array(scores), "frequency": np.array(frequencies)}
    links = [
        Links(SUBTHEME_OF, Ends.of(list(parents)), Ends.of(list(parents.values())), {}),
        Links(HAS_PHRASE, Ends(nodes[0].keys, ranks.owners()), Ends.of(names), values),
    ]
    return remove_themes() + Change(nodes, links)


def add_placements(relation: Relation, ids: pl.Series, placements: Placements, theme_ids: Sequence[str]) -> Change:
    """The IN_THEME links of the documents or topics `ids`."""
    rows, themes, scores = placements.links()
    return Change(links=[Links(relation, Ends(ids, rows), Ends(pl.Series(theme_ids), themes), {"score": scores})])


def read_theme_settings(store: Store) -> ThemeSettings:
    """The settings that the stored themes were built with."""
    names = [spec.name for spec in fields(ThemeSettings)]
    stored = zip(names, node_columns(store, THEME_MODEL, names), strict=True)
    return ThemeSettings(**{name: values[0] for name, values in stored if values and values[0] is not None})


def read_cues(store: Store, corpus: Mapping[str, Any]) -> Cues | None:
    """The cues of the stored themes, if there are any."""
    if not corpus.get(THEME.tally):
        return None
    (stored,) = node_columns(store, THEME_MODEL, ["cues"])
    if stored and len((cues := Cues.from_json(stored[0])).ids) == corpus[THEME.tally]:
        return cues
    note(f"Some of the hierarchy was deleted, so nothing is linked to it until `cooc-graph themes build{store.hint}`.")
    return None


@one_version
def read_themes(store: Store) -> list[Theme]:
    """The stored themes, each before its children."""
    themes = []
    for id, documents, listed, edits in read_lists(store, "read/themes")[0]:
        phrases = tuple(map(Phrase._make, listed))
        edited = edit_fields(edits, [phrase.name for phrase in phrases])
        themes.append(Theme(id, documents=documents, phrases=phrases, **edited))
    return sorted(themes, key=lambda theme: [*map(int, theme.id.split("."))])


def read_hierarchy(store: Store, document_ids: Sequence[str]) -> Hierarchy | None:
    """The stored themes, if there are any, with the placements of the documents that have these ids."""
    if (cues := read_cues(store, store.corpus())) is None:
        return None
    return Hierarchy(
        read_themes(store), read_placements(store, document_ids, cues.ids), cues, read_theme_settings(store)
    )


def read_placements(store: Store, ids: Sequence[str | None], theme_ids: Sequence[str]) -> Placements:
    """The stored themes of the documents `ids`, as indexes into `theme_ids`. An id of None has no theme."""
    placements = Placements.nowhere(len(ids), theme_ids)
    known = [row for row, id in enumerate(ids) if id]
    schema = {"index": pl.Int64, "theme": pl.Int64, "score": pl.Float64}
    keys = [id for id in ids if id]
    indexes, numbers, scores = read_by_key(store, "read/placements", keys, _LINKS_OF_A_DOCUMENT, schema, theme_ids)
    rows = np.array(known, int)[indexes]
    levels = np.array([level_of(id) - 1 for id in theme_ids])[numbers]
    placements.themes[rows, levels], placements.scores[rows, levels] = numbers, scores
    return placements
