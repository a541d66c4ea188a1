"""The documents that a job is given, and its keywords for reading them."""

from collections.abc import Callable
from typing import Any

from cooc_graph.corpus import reading
from cooc_graph.corpus.documents import Documents
from cooc_graph.corpus.options import ReadOptions

Source = reading.Source | Callable[[], Documents]
"""Whatever `read_documents` takes, or a function that reads."""


def reader(source: Source, keywords: dict[str, Any]) -> tuple[Callable[[], Documents], dict[str, Any]]:
    """A function that reads `source` with those of `keywords` that are about reading, and the other keywords."""
    options, others = ReadOptions.among(keywords)
    return lambda: source() if callable(source) else reading.read_documents(source, **options), others
