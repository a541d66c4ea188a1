"""Turn a pile of text into a graph of terms, topics and themes.

>>> model = cooc_graph.fit(texts)  # doctest: +SKIP
>>> model.topics[0].terms  # doctest: +SKIP
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from cooc_graph.errors import CoocGraphError, InputError, StoreError
    from cooc_graph.graph.graph import Graph
    from cooc_graph.model import Model, build_graph, fit, mine
    from cooc_graph.settings import Settings
    from cooc_graph.store.connection import Store
    from cooc_graph.themes.hierarchy import Hierarchy, build_themes
    from cooc_graph.topics.topic import Topic
    from cooc_graph.vectorizer import TopicVectorizer as TopicVectorizer

# Each name is imported on first use, so that commands that only read never load the compiler.
_HOMES = {
    "errors": ["CoocGraphError", "InputError", "StoreError"],
    "graph.graph": ["Graph"],
    "model": ["Model", "build_graph", "fit", "mine"],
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
    "mine",
]


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
