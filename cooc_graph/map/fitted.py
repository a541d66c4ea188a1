"""The map of a fitted model."""

import numpy as np

from cooc_graph.corpus.conditions import Where
from cooc_graph.corpus.documents import Documents
from cooc_graph.corpus.filtering import rows_meeting
from cooc_graph.errors import InputError
from cooc_graph.map.contents import Contents, MapTheme, MapTopic
from cooc_graph.map.figure import Map
from cooc_graph.map.shading import Group
from cooc_graph.themes.hierarchy import Hierarchy
from cooc_graph.topics.matrices import tag_matrix
from cooc_graph.topics.model import TopicModel


def fitted_map(
    model: TopicModel, themes: Hierarchy | None, documents: Documents | None, where: Where, color: str | None
) -> Map:
    count, main = model.graph.document_count, {topic.id for topic in model.main_topics}
    places = [place for place, topic in enumerate(model.topics) if topic.id in main]
    paths = themes.link(model) if themes else [[] for _ in model.topics]
    tagged = tag_matrix(model.tags, count, len(model.topics)).tocsc()
    contents = Contents.of(
        [MapTopic(model.topics[n].id, model.topics[n].name, paths[n][-1][0].id if paths[n] else "") for n in places],
        [MapTheme(theme.id, theme.name, theme.documents) for theme in themes or () if not theme.hidden],
        [tagged.indices[tagged.indptr[n] : tagged.indptr[n + 1]] for n in places],
        np.full(count, "NaT", "datetime64[D]") if documents is None else documents.frame["date"].to_numpy(),
    )
    return Map(contents, _group(documents, where) if where else None, color)


def _group(documents: Documents | None, where: Where) -> Group:
    if documents is None:
        raise InputError("This model does not hold its documents, so `where` has no fields to go by. Leave it out.")
    chosen, written = rows_meeting(documents.frame, where), documents.texts.str.contains(r"\S").to_numpy()
    return Group.of(where if isinstance(where, str) else " and ".join(where or ()), chosen, written)
