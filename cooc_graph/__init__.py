"""Turn a pile of text into a graph of terms, topics and themes.

>>> model = cooc_graph.fit(texts)  # doctest: +SKIP
>>> model.topics[0].terms  # doctest: +SKIP
"""

from typing import TYPE_CHECKING

from cooc_graph import forks  # noqa: F401  It must be there before a fork, to know of it.
from cooc_graph.lazy import lazy_names

if TYPE_CHECKING:
    from cooc_graph.errors import CoocGraphError, InputError, StoreError
    from cooc_graph.graph.graph import Graph
    from cooc_graph.model import Model, build_graph, fit, load, mine
    from cooc_graph.settings import Settings
    from cooc_graph.store.connection import Store
    from cooc_graph.themes.hierarchy import Hierarchy, build_themes
    from cooc_graph.topics.topic import Topic
    from cooc_graph.vectorizer import TopicVectorizer as TopicVectorizer

_HOMES = {
    "errors": ["CoocGraphError", "InputError", "StoreError"],
    "graph.graph": ["Graph"],
    "model": ["Model", "build_graph", "fit", "load", "mine"],
    "settings": ["Settings"],
    "store.connection": ["Store"],
    "themes.hierarchy": ["Hierarchy", "build_themes"],
    "topics.topic": ["Topic"],
    "vectorizer": ["TopicVectorizer"],  # Not in __all__, as it needs an extra.
}
__all__ = [
    "CoocGraphError",
    "Graph",
    "Hierarchy",
    "InputError",
    "Model",
    "Settings",
    "Store",
    "StoreError",
    "Topic",
    "build_graph",
    "build_themes",
    "fit",
    "load",
    "mine",
]
__getattr__ = lazy_names(__name__, _HOMES)


def __dir__() -> list[str]:
    return __all__
