"""A model as frames, and in a notebook."""

from dataclasses import replace
from xml.etree import ElementTree

import polars as pl
import pytest

import cooc_graph
from cooc_graph import InputError, Model


def shown_in_tables(model):
    return [*model.topic_table()["id"], *model.theme_table()["id"]]


def test_the_topic_table(model):
    table = model.topic_table()
    assert table.select("id", "name", "documents", "terms", "variant_of", "theme").rows() == [
        (topic.id, topic.name, topic.documents, list(topic.terms), topic.variant_of, path[-1][0].id)
        for topic, path in zip(model.topics, model.themes.link(model), strict=True)
    ]


def test_the_theme_table(model):
    table, topics = model.theme_table(), model.topic_table()
    assert table.select("id", "parent", "documents").rows() == [(t.id, t.parent, t.documents) for t in model.themes]
    for id, ids in table.select("id", "topics").rows():
        assert ids == topics.filter((pl.col("theme") + ".").str.starts_with(f"{id}."))["id"].to_list()


def test_the_document_table(model, paragraphs):
    table = model.document_table()
    levels = range(1, max(theme.level for theme in model.themes) + 1)
    themes = [name for level in levels for name in (f"theme_{level}", f"theme_{level}_name")]
    assert table.columns == ["id", "name", "date", "text", *themes, "topics", "topic_ids"]
    for row, tags, path in zip(table.to_dicts(), model.tag(paragraphs), model.themes.place(paragraphs), strict=True):
        main = [topic for topic, _ in tags if topic.variant_of is None]
        assert (row["topics"], row["topic_ids"]) == ([topic.name for topic in main], [topic.id for topic in main])
        placed = [value for theme, _ in path for value in (theme.id, theme.name)]
        assert [row[name] for name in themes] == placed + [None] * (len(themes) - len(placed))


@pytest.mark.parametrize("count", [0, 1])
def test_a_model_with_nothing_found_has_the_same_columns(model, count):
    empty = cooc_graph.fit([{"text": "a few words", "topics": "mine"}] * count)
    assert empty.topic_table().schema == model.topic_table().schema
    assert empty.theme_table().schema == model.theme_table().schema
    assert empty.document_table().drop("id", "name", "date", "text").to_dicts() == count * [
        {"topics": "mine", "mined_topics": [], "topic_ids": []}
    ]
    assert "Main topics: 0" in empty._repr_html_()


def test_without_its_documents_a_model_numbers_them(model):
    table = Model(model.graph, model.topics).document_table()
    assert table["id"][:2].to_list() == ["0", "1"]
    assert table["topic_ids"].equals(model.document_table()["topic_ids"])


def test_a_notebook_shows_text_as_text(model):
    name = '<script>alert("&")</script>'
    edited = model.rename(model.main_topics[0], name).rename("1", name)
    edited = edited.revised(topics=[replace(topic, terms=("<b>",)) for topic in edited.topics])
    cells = [cell.text for cell in ElementTree.fromstring(edited._repr_html_()).iter("td")]
    assert cells.count(name) == 2
    assert "<b>" in cells


def test_renaming_and_its_undo(model, paragraphs):
    topic = model.main_topics[0]
    edited = model.rename(topic.id, "First").rename(topic.id, " My\nname ").rename(2, "Second")
    assert (edited.topics[0].name, edited.topics[0].mined_name) == ("My name", topic.name)
    table = edited.document_table()
    assert table["topics"].list.contains("My name").sum() == topic.documents
    assert (table["theme_1_name"] == "Second").sum() == model.themes["2"].documents
    assert "My name" in {topic.name for tags in edited.tag(paragraphs) for topic, _ in tags}
    undone = edited.rename(topic, undo=True).rename("2", undo=True)
    assert (undone.topics, undone.themes.themes) == (model.topics, model.themes.themes)


def test_hiding_and_its_undo(model, paragraphs):
    variation = next(topic for topic in model.topics if topic.variant_of)
    child = next(theme for theme in model.themes if theme.level == 2)
    gone = {topic.id for topic in model.topics if variation.variant_of in (topic.id, topic.variant_of)}
    gone |= {theme.id for theme in model.themes if theme.id.split(".")[0] == child.parent}
    edited = model.hide(child).hide(variation.variant_of, child.parent)
    assert shown_in_tables(edited) == [id for id in shown_in_tables(model) if id not in gone]
    table = edited.document_table()
    assert gone.isdisjoint([*table["topic_ids"].explode(), *table["theme_1"], *table["theme_2"]])
    assert gone.isdisjoint(
        item.id for row in edited.tag(paragraphs) + edited.themes.place(paragraphs) for item, _ in row
    )

    with pytest.raises(InputError, match=f"hidden with the main topic {variation.variant_of}"):
        edited.hide(variation, undo=True)
    undone = edited.hide(variation.variant_of, child.parent, undo=True)
    assert (undone.topics, undone.themes.themes) == (model.topics, model.hide(child).themes.themes)


@pytest.mark.parametrize(
    ("id", "name", "message"),
    [
        ("tnone", "A", "no topic or theme"),
        (300, "A", "no theme 300. For the topic of that rank, give its id: t"),
        (2.1, "A", "as text"),
        ("1", " ", "Give the new name"),
        ("1", "a" * 201, "at most 200"),
        ("1", "\x1b[31m", "not text"),
    ],
)
def test_a_bad_rename(model, id, name, message):
    with pytest.raises(InputError, match=message):
        model.rename(id, name)
