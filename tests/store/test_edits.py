"""What the user renamed or hid outlasts mining."""

import pytest
from typer.testing import CliRunner

from cooc_graph import InputError, StoreError, jobs, progress
from cooc_graph.cli.app import app
from cooc_graph.explore.library import ask
from cooc_graph.store.edits import edit_fields
from tests.library.test_library import Notes
from tests.library.test_saving import SMALL
from tests.store.planted import records, subject
from tests.store.states import snapshot
from tests.themes.planted import titles


def about(store, number):
    """The topics of a planted subject."""
    return [topic for topic in jobs.read_topics(store) if len({*topic.terms} & {*subject(number)}) > 2]


def edits(store):
    return [(row["id"], row["edit"], row["name"], row["waiting"]) for row in ask(store, "edits")]


def notes_of(job, *args, **keywords):
    with progress.watching(notes := Notes()):
        job(*args, **keywords)
    return "\n".join(notes)


def test_a_store_is_edited_as_a_model_is_and_undo_leaves_no_trace(store, documents):
    model, before = jobs.run(store, documents), snapshot(store)
    first, second = model.topics[:2]
    jobs.rename(store, first.id, "Mine")
    jobs.rename(store, 2, "Ours")
    jobs.hide(store, second, "1")
    read, expected = jobs.read_model(store), model.rename(first, "Mine").rename(2, "Ours").hide(second, "1")
    assert (read.topics, read.themes.themes) == (expected.topics, expected.themes.themes)

    edited = snapshot(store)
    with pytest.raises(InputError, match="no topic or theme with the id 'w1'"):
        jobs.hide(store, first, "w1")
    with pytest.raises(StoreError, match=r"(?s)would be lost.*renamed: the topic 'Mine'.*force"):
        jobs.run(store, documents, replace=True)
    assert snapshot(store) == edited

    jobs.rename(store, first, undo=True)
    jobs.rename(store, "2", undo=True)
    jobs.hide(store, second, 1, undo=True)
    assert snapshot(store) == before
    jobs.write_model(store, expected, replace=True)
    assert snapshot(store) == edited


def test_edits_pass_to_topics_whose_terms_have_shifted(mined, documents):
    (named,), (hidden,), (in_cypher,) = (about(mined, number) for number in range(3))
    jobs.rename(mined, named, "Mine")
    jobs.hide(mined, hidden)
    mined.write("MATCH (topic:Topic {id: $id}) SET topic.name = 'By hand'", id=in_cypher.id)
    for number in 0, 1:  # A word of each subject goes out of use.
        documents = [row | {"text": row["text"].replace(subject(number)[0], f"other{number}")} for row in documents]
    jobs.append(mined, documents)
    notes = notes_of(jobs.mine, mined)

    (heir,), (hidden_heir,) = about(mined, 0), about(mined, 1)
    assert heir.id != named.id
    assert hidden_heir.id != hidden.id
    assert (heir.name, hidden_heir.hidden, about(mined, 2)[0].name) == ("Mine", True, "By hand")
    assert len(edits(mined)) == 3
    assert f"The topic {heir.id}, {heir.mined_name!r}, is like the topic that you named 'Mine'" in notes


def test_an_edit_waits_for_its_subject_to_return(mined, documents):
    gone = [row for number, row in enumerate(documents) if number % 8 < 3]
    (named,), (hidden,), (forgotten,) = (about(mined, number) for number in range(3))
    jobs.rename(mined, named, "Mine")
    jobs.hide(mined, hidden, forgotten)
    jobs.remove(mined, [row["id"] for row in gone])
    assert "Nothing is now like the topic that you named 'Mine'" in notes_of(jobs.mine, mined)
    waiting = {name: id for id, _, name, waits in edits(mined) if waits}
    assert waiting.keys() == {"Mine", hidden.name, forgotten.name}

    assert len(jobs.hide(mined, waiting[forgotten.name], undo=True).forgotten) == 1
    jobs.append(mined, records(60, range(3), seed=1, first=500))
    jobs.mine(mined)
    (named,), (hidden,), (forgotten,) = (about(mined, number) for number in range(3))
    assert (named.name, hidden.hidden, forgotten.hidden) == ("Mine", True, False)
    assert [waits for *_, waits in edits(mined)] == [False, False]


def test_edits_of_themes_follow_the_documents(store):
    def family(word):
        return [row for row in ask(store, "themes", phrases=50) if row["level"] == 1 and word in row["phrases"]]

    texts, _ = titles(300)
    jobs.run(store, texts, branching="3,2")
    (sky,), (food,) = family("telescope"), family("kitchen")
    jobs.rename(store, sky["id"], "Sky")
    jobs.hide(store, food["id"])

    more, labels = titles(700, seed=1)
    jobs.append(store, [text for text, (name, _) in zip(more, labels, strict=True) if name == "law"])
    jobs.mine(store)
    assert [(row["id"], row["name"]) for row in family("telescope")] == [("2", "Sky")] != [(sky["id"], "Sky")]
    assert family("kitchen") == []

    # Each family now falls into its two kinds.
    jobs.build_themes(store, branching=6)
    assert [(edit, waits) for _, edit, _, waits in edits(store) if edit == "hidden"] == [("hidden", False)] * 2
    assert len(ask(store, "themes")) == 4
    assert family("kitchen") == []
    assert {row["name"] for row in ask(store, "edits") if row["edit"] == "renamed"} == {"Sky"}


def test_the_commands(store, neo4j_server):
    def command(*words):
        result = CliRunner().invoke(app, [*map(str, words), "--uri", neo4j_server.uri], catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.output

    with pytest.raises(InputError, match=r"saved model.*Leave out --window"):
        command("load", SMALL, "--window", 3)
    assert "The sky" in command("load", SMALL)
    assert "is named 'Good food'" in command("rename", 2, "Good", "food")
    assert "So are 2 subthemes" in command("hide", 3, "--undo")
    assert "nothing to undo" in command("hide", 3, "--undo")
    assert [row.split(",")[:4] for row in command("edits", "--format", "csv").splitlines()[1:3]] == [
        ["1", "theme", "renamed", "The sky"],
        ["2", "theme", "renamed", "Good food"],
    ]


@pytest.mark.parametrize(("name", "mined_name"), [("b, a", None), ("My own", "a, b, c")])
def test_a_rename_in_format_1_is_told_by_its_words(name, mined_name):
    assert edit_fields([name, None, None], ["a", "b", "c", "d"]) == {
        "name": name,
        "mined_name": mined_name,
        "hidden_by": None,
    }
