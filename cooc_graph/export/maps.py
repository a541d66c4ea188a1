"""The map of a stored corpus."""

from datetime import date
from itertools import chain

import numpy as np

from cooc_graph.corpus.conditions import Where
from cooc_graph.explore.counting import all_groups, all_positions, members
from cooc_graph.explore.fields import field_values
from cooc_graph.explore.parts import Part, select
from cooc_graph.map.contents import Contents, MapTheme, MapTopic
from cooc_graph.map.figure import Map
from cooc_graph.map.shading import Group
from cooc_graph.store.connection import Store, one_version
from cooc_graph.store.statements import statement


@one_version
def stored_map(store: Store, where: Where | Part = None, color: str | None = None) -> Map:
    """The map that `Model.map` draws with the same `where` and `color`."""
    store.corpus()
    part, (written, blank) = select(store, where), all_positions(store)
    count = max(chain(written, blank), default=-1) + 1  # A document's column is its position.
    topics = [topic for topic in all_groups(store, "topics") if topic.listed]
    tagged = members(store, "topics", [topic.id for topic in topics])
    theme_of = dict(zip(*store.lists(statement("map/topic_themes")), strict=True))
    dates = np.full(count, "NaT", "datetime64[D]")
    for value, positions in zip(*field_values(store, "date"), strict=True):
        if isinstance(value, date):
            dates[positions] = value
    contents = Contents.of(
        [MapTopic(topic.id, topic.name, theme_of.get(topic.id, "")) for topic in topics],
        [MapTheme(theme.id, theme.name, theme.documents) for theme in all_groups(store, "themes") if theme.listed],
        [tagged[topic.id] for topic in topics],
        dates,
    )
    if part is None:
        return Map(contents, color=color)
    return Map(
        contents, Group.of(part.name, *(np.isin(np.arange(count), some) for some in (part.positions, written))), color
    )
