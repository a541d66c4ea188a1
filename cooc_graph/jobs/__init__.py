"""The commands that build, as functions. Each takes a `Store`, and keywords named as the flags are.

>>> with Store("my-workspace") as store:  # doctest: +SKIP
...     jobs.run(store, Path("reviews.csv"), text_field="body", window=10)
"""

from cooc_graph.jobs.growing import Appended, append, remove
from cooc_graph.jobs.loading import load, run
from cooc_graph.jobs.mining import Mined, mine
from cooc_graph.jobs.stored import read_model, tag
from cooc_graph.jobs.themes import build_themes
from cooc_graph.store.reading import read_graph, read_topics

__all__ = [
    "Appended",
    "Mined",
    "append",
    "build_themes",
    "load",
    "mine",
    "read_graph",
    "read_model",
    "read_topics",
    "remove",
    "run",
    "tag",
]
