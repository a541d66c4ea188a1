"""A first codebook, from the themes or else the topics, with what a person needs beside each row to edit it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from cooc_graph.codes.codebook import COLUMNS, MOST_CODES, VERSION
from cooc_graph.codes.frozen import FrozenThemes
from cooc_graph.codes.ids import Ids
from cooc_graph.corpus.conditions import loosely
from cooc_graph.corpus.documents import Documents
from cooc_graph.errors import InputError, option
from cooc_graph.themes.hierarchy import Hierarchy
from cooc_graph.topics.topic import Tags, Topic

LEVEL = 2
"""Of the themes that are drafted. Rows are easier to merge than to split."""
_TOPICS_DRAFTED = 30
_PHRASES_SHOWN, _PASSAGES = 10, 3
_PASSAGE_LENGTH = 240
_TEXTS_TRIED = 200  # for each row's passages
_SCHEMA: dict[str, Any] = (
    dict.fromkeys(COLUMNS, pl.String)
    | {"documents": pl.Int64, "share": pl.Float64, "phrases": pl.String}
    | {f"passage {number + 1}": pl.String for number in range(_PASSAGES)}
    | {VERSION: pl.String}
)


class _Group(NamedTuple):
    """A theme or a topic: the `cells` that refer to it, and the `rows` of its documents, with their `scores`."""

    name: str
    cells: dict[str, str]
    phrases: Sequence[str]
    rows: np.ndarray
    scores: np.ndarray


def draft_of_themes(documents: Documents, hierarchy: Hierarchy, level: int) -> pl.DataFrame:
    """A row for each theme at `level`, and for each above it that has no children."""
    if level < 1:
        raise InputError(f"{option('level')} cannot be {level}. The top themes are at level 1.")
    version, parents = FrozenThemes.of(hierarchy.cues, hierarchy).version, {theme.parent for theme in hierarchy}
    known, (rows, places, scores) = Ids("theme", (theme.id for theme in hierarchy), ""), hierarchy.placements.links()
    groups = [
        _Group(
            theme.name,
            # The ; keeps a spreadsheet from making 2.10 and 2.1 one number.
            {"themes": theme.id + ";" * (len(known.alike(theme.id)) > 1), VERSION: version},
            [phrase.name for phrase in theme.phrases],
            rows[places == place],
            scores[places == place],
        )
        for place, theme in enumerate(hierarchy)
        if not theme.hidden and (theme.level == level or (theme.level < level and theme.id not in parents))
    ]
    return _draft(documents, groups[:MOST_CODES])


def best_topics(topics: Sequence[Topic]) -> list[Topic]:
    return [topic for topic in topics if not (topic.variant_of or topic.hidden)][:_TOPICS_DRAFTED]


def draft_of_topics(documents: Documents, topics: Sequence[Topic], tags: Tags) -> pl.DataFrame:
    """A row for each of the `best_topics`."""
    places = map(topics.index, best_topics(topics))
    groups = [
        _Group(topic.name, {"topics": topic.id}, topic.terms, tags.document[tagged], tags.score[tagged])
        for topic, tagged in ((topics[place], tags.topic == place) for place in places)
    ]
    return _draft(documents, groups)


def _draft(documents: Documents, groups: Sequence[_Group]) -> pl.DataFrame:
    if not groups:
        raise InputError(
            "The corpus has no themes or topics to draft codes from. Mine it first, or write a codebook yourself, "
            f"with the columns {', '.join(COLUMNS)}."
        )
    written = max(int(documents.are_written().sum()), 1)
    rows = [
        {"name": name, **group.cells, "documents": len(group.rows), "share": round(len(group.rows) / written, 3)}
        | {"phrases": "; ".join(group.phrases[:_PHRASES_SHOWN])}
        | {f"passage {number}": passage for number, passage in enumerate(_passages(documents, group), 1)}
        for name, group in zip(_distinct(group.name for group in groups), groups, strict=True)
    ]
    return pl.DataFrame(rows, _SCHEMA)


def _distinct(names: Iterable[str]) -> Iterator[str]:
    """Rows with one name would be one code."""
    taken: set[str] = set()
    for name in names:
        candidates = (name, *(f"{name} {number}" for number in range(2, len(taken) + 2)))
        free = next(candidate for candidate in candidates if loosely(candidate) not in taken)
        taken.add(loosely(free))
        yield free


def _passages(documents: Documents, group: _Group) -> list[str]:
    """For each of a group's first phrases, its surest document that has it; and then its surest. Each has its id."""
    surest = documents.frame.select("id", "text")[group.rows[np.argsort(-group.scores, kind="stable")[:_TEXTS_TRIED]]]
    left, passages = dict(surest.unique("text", keep="first", maintain_order=True).rows()), []
    for phrase in [*group.phrases[:_PHRASES_SHOWN], *[""] * _PASSAGES]:
        pattern = re.compile(re.escape(phrase), re.IGNORECASE)
        if found := next(((id, match) for id, text in left.items() if (match := pattern.search(text))), None):
            passages.append(f"[{found[0]}] {_excerpt(left.pop(found[0]), found[1].start())}")
        if len(passages) == _PASSAGES:
            break
    return passages


def _excerpt(text: str, at: int) -> str:
    """A stretch of `text` around the place `at`, on one line."""
    start = max(0, min(at - _PASSAGE_LENGTH // 3, len(text) - _PASSAGE_LENGTH))
    end = start + _PASSAGE_LENGTH
    words = text[start:end].split()
    if len(words) > 2:  # The first and the last may be cut.
        words = words[start > 0 : len(words) - (end < len(text))]
    return " ".join(["…"] * (start > 0) + words + ["…"] * (end < len(text)))
