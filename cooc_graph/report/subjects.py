"""The themes, topics and codes that the page shows. Each is a *subject*, with documents, a trend and passages."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate

import numpy as np

from cooc_graph.explore.counting import all_groups
from cooc_graph.explore.library import Row
from cooc_graph.export.tables import table
from cooc_graph.report.catalog import Catalog, tally
from cooc_graph.store.reading import read_topics
from cooc_graph.topics.topic import Topic

OTHER = "other"
"""The id under which the documents that have no theme are shown as one."""
MOST_TOPICS = 10_000
_MOST_TAGS = 2_000_000  # No variation is read once the topics have so many between them, which bounds the time.
_PHRASES = 30


@dataclass(frozen=True, repr=False)
class Subject:
    """`row` goes into the page. `documents` are numbers, the highest score first.

    A passage is chosen to have the most of `weights`, whose keys are terms or phrases.
    """

    row: Row
    documents: np.ndarray
    weights: Mapping[str, float] = field(default_factory=dict)


def topic_subjects(catalog: Catalog) -> tuple[list[Subject], int]:
    """At most MOST_TOPICS, and how many there are. Main topics are first, so a full page leaves out variations.

    They are in the order of `cooc-graph topics`: by rank, or within a part by their documents there.
    """
    topics = sorted((topic for topic in read_topics(catalog.store) if not topic.hidden), key=_is_variation)
    running = zip(topics[:MOST_TOPICS], accumulate(topic.documents for topic in topics), strict=False)
    read = topics if catalog.part else [topic for topic, tags in running if tags <= _MOST_TAGS or not topic.variant_of]
    pairs = list(zip(read, catalog.members("topics", [topic.id for topic in read], best_first=True), strict=True))
    if catalog.part:
        pairs = sorted(
            (pair for pair in pairs if len(pair[1])), key=lambda pair: (_is_variation(pair[0]), -len(pair[1]))
        )
        present = {None, *(topic.id for topic, _ in pairs)}
        pairs = [pair for pair in pairs if pair[0].variant_of in present]
    subjects = [
        _subject(
            {key: getattr(topic, key) for key in ("id", "rank", "name", "variant_of")},
            documents,
            catalog,
            dict(zip(topic.terms, topic.weights, strict=True)),
        )
        for topic, documents in pairs[:MOST_TOPICS]
    ]
    return subjects, len(pairs if catalog.part else topics)


def theme_subjects(catalog: Catalog, topics: Sequence[Subject]) -> list[Subject]:
    """Level by level, so that a full page leaves out the deepest. "Other" follows the top ones."""
    listed = {group.id for group in all_groups(catalog.store, "themes") if group.listed}
    places = {topic.row["id"]: place for place, topic in enumerate(topics)}
    stored = table(catalog.store, "themes")
    rows = [
        row for row in (dict(zip(stored.columns, row, strict=True)) for row in stored.rows()) if row["id"] in listed
    ]
    rows.sort(key=lambda row: row["level"])
    themes = [
        _subject(
            {key: row[key] for key in ("id", "name", "parent")}
            | {
                "phrases": row["phrases"][:_PHRASES],
                "topics": sorted(places[id] for id in row["topics"] if id in places),
            },
            documents,
            catalog,
            {phrase: 1 / place for place, phrase in enumerate(row["phrases"][:_PHRASES], 3)},
        )
        for row, documents in zip(rows, catalog.members("themes", [row["id"] for row in rows], True), strict=True)
        if len(documents) or not catalog.part
    ]
    top = [theme for theme in themes if theme.row["parent"] is None]
    other: Row = {"id": OTHER, "name": "Other", "parent": None, "phrases": [], "topics": []}
    return [*top, *_rest(other, top, catalog), *themes[len(top) :]]


def code_subjects(catalog: Catalog) -> list[Subject]:
    """In the codebook's order, and then the documents that have no code. A code's id is its name."""
    names = [group.name for group in all_groups(catalog.store, "codes")]
    codes = [
        _subject({"id": name, "name": name}, documents, catalog)
        for name, documents in zip(names, catalog.members("codes", names, best_first=True), strict=True)
    ]
    return [*codes, *_rest({"id": "", "name": "No code"}, codes, catalog)]


def _rest(row: Row, subjects: Sequence[Subject], catalog: Catalog) -> list[Subject]:
    """A subject for the documents that are in none of `subjects`, if there are both."""
    is_left = np.ones(len(catalog), bool)
    for subject in subjects:
        is_left[subject.documents] = False
    return [_subject(row | {"isRest": True}, np.flatnonzero(is_left), catalog)] if subjects and is_left.any() else []


def _subject(row: Row, documents: np.ndarray, catalog: Catalog, weights: Mapping[str, float] | None = None) -> Subject:
    counts = {"documents": len(documents), "trend": tally(catalog.periods[documents])}
    return Subject(row | counts, documents, weights or {})


def _is_variation(topic: Topic) -> bool:
    return topic.variant_of is not None
