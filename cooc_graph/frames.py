"""A model as polars frames, with the columns of the exports, and as a notebook shows it. What is hidden is left out."""

from collections.abc import Sequence
from html import escape
from typing import Any

import numpy as np
import polars as pl

from cooc_graph.corpus.documents import Documents
from cooc_graph.table_columns import THEME_COLUMNS, TOPIC_COLUMNS, placement_columns
from cooc_graph.themes.hierarchy import Hierarchy
from cooc_graph.topics.model import TopicModel

_TYPES: dict[str, Any] = (
    dict.fromkeys(["rank", "size", "level", "documents"], pl.Int64)
    | dict.fromkeys(["score", "density"], pl.Float64)
    | dict.fromkeys(["terms", "phrases", "topics"], pl.List(pl.String))
)
_TOPICS_SHOWN = 20
_PHRASES_SHOWN = 8


def topic_table(model: TopicModel, themes: Hierarchy | None) -> pl.DataFrame:
    paths = themes.link(model) if themes else [[] for _ in model.topics]
    rows = [
        {name: getattr(topic, name) for name in TOPIC_COLUMNS}
        | ({"theme": path[-1][0].id, "theme_name": path[-1][0].name} if path else {})
        for topic, path in zip(model.topics, paths, strict=True)
        if not topic.hidden
    ]
    return _frame(rows, [*TOPIC_COLUMNS, "theme", "theme_name"])


def theme_table(model: TopicModel, themes: Hierarchy | None) -> pl.DataFrame:
    if themes is None:
        return _frame([], THEME_COLUMNS)
    topic_ids: dict[str, list[str]] = {theme.id: [] for theme in themes}
    for topic, path in zip(model.topics, themes.link(model), strict=True):
        for theme, _ in () if topic.hidden else path:
            topic_ids[theme.id].append(topic.id)
    rows = [
        {name: getattr(theme, name, None) for name in THEME_COLUMNS}
        | {"phrases": [phrase.name for phrase in theme.phrases], "topics": topic_ids[theme.id]}
        for theme in themes
        if not theme.hidden
    ]
    return _frame(rows, THEME_COLUMNS)


def document_table(model: TopicModel, themes: Hierarchy | None, documents: Documents | None) -> pl.DataFrame:
    """Without `documents`, all that is known of each is its row, which is then its id."""
    if documents is None:
        given = pl.DataFrame({"id": np.arange(model.graph.document_count)}).cast(pl.String)
    else:
        given = documents.frame.drop("text").with_columns(documents.texts)
    levels = themes.placements.themes.shape[1] if themes else 0
    columns = [*(_themes_by_level(themes) if themes else ()), *_main_topics_by_document(model)]
    names = placement_columns(levels, given.columns)
    return given.hstack([column.alias(name) for column, name in zip(columns, names, strict=True)])


def _themes_by_level(themes: Hierarchy) -> list[pl.Series]:
    """For each level, the id of each document's theme, and then its name."""
    rows = [{} if theme.hidden else {"id": theme.id, "name": theme.name} for theme in themes]
    labels = _frame([*rows, {}], ["id", "name"])  # The place -1, which is no theme, finds the last row.
    return [column for places in themes.placements.themes.T for column in labels[np.ascontiguousarray(places)]]


def _main_topics_by_document(model: TopicModel) -> list[pl.Series]:
    """The names of each document's main topics, best first, and then their ids."""
    main = {topic.id for topic in model.main_topics}
    labels = _frame([{"name": topic.name, "id": topic.id} for topic in model.topics], ["name", "id"])
    kept = np.array([topic.id in main for topic in model.topics], bool)[model.tags.topic]
    tags = labels[model.tags.topic[kept]].with_columns(row=pl.Series(model.tags.document[kept], dtype=pl.Int64))
    rows = pl.DataFrame({"row": np.arange(model.graph.document_count, dtype=np.int64)})
    lists = rows.join(tags.group_by("row").agg("name", "id"), on="row", how="left", maintain_order="left")
    return lists.select(pl.col("name", "id").fill_null([])).get_columns()


def _frame(rows: list[dict[str, Any]], columns: Sequence[str]) -> pl.DataFrame:
    """The types are the same however few the rows are."""
    return pl.DataFrame(
        {name: [row.get(name) for row in rows] for name in columns},
        {name: _TYPES.get(name, pl.String) for name in columns},
    )


def as_html(model: TopicModel, themes: Hierarchy | None) -> str:
    """The top themes and the best main topics."""
    top, main = themes.children() if themes else [], model.main_topics
    theme_rows = [
        (theme.id, theme.name, theme.documents, ", ".join(phrase.name for phrase in theme.phrases[:_PHRASES_SHOWN]))
        for theme in top
    ]
    topic_rows = [
        (topic.rank, topic.id, topic.name, topic.documents, ", ".join(topic.terms)) for topic in main[:_TOPICS_SHOWN]
    ]
    return (
        f"<div><p><b>Model</b> of {model.graph.document_count:,} documents. Top themes: {len(top):,}. "
        f"Main topics: {len(main):,}. <code>theme_table()</code> and <code>topic_table()</code> have them all.</p>"
        + _html_table(("theme", "name", "documents", "phrases"), theme_rows)
        + _html_table(("rank", "topic", "name", "documents", "terms"), topic_rows)
        + "</div>"
    )


def _html_table(header: Sequence[str], rows: Sequence[Sequence[str | int]]) -> str:
    def cell(tag: str, value: str | int, example: str | int) -> str:
        text = escape(value) if isinstance(value, str) else f"{value:,}"
        return f'<{tag} style="text-align: {"left" if isinstance(example, str) else "right"}">{text}</{tag}>'

    def line(tag: str, values: Sequence[str | int]) -> str:
        return f"<tr>{''.join(cell(tag, *pair) for pair in zip(values, rows[0], strict=True))}</tr>"

    if not rows:
        return ""
    # The classes keep a notebook from reading the text between two dollar signs as a formula.
    return (
        f'<table class="tex2jax_ignore mathjax_ignore"><thead>{line("th", header)}</thead>'
        f"<tbody>{''.join(line('td', row) for row in rows)}</tbody></table>"
    )
