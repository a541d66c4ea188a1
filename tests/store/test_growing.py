import json

import pytest

from cooc_graph import InputError, jobs
from cooc_graph.explore.hits import find_hits
from cooc_graph.report import write_report
from cooc_graph.search import parse
from tests.store.planted import records, subject
from tests.store.states import leftovers, snapshot

MORE = records(80, range(6, 10), seed=1, first=160)


def graph_rows(store):
    return [row for row in snapshot(store) if any(name in row for name in ('"Term"', '"CO_OCCURS"', '"MENTIONS"'))]


def assert_counts_are_right(store):
    assert not store.read("MATCH (t:Term) WHERE t.df <> COUNT { (t)<-[:MENTIONS]-() } RETURN t")
    assert not store.read("MATCH (t:Topic) WHERE t.documents <> COUNT { (t)<-[:TAGGED]-() } RETURN t")
    counts = store.read("RETURN COUNT { (:Document) } AS documents, COUNT { (:Term) } AS terms")[0]
    assert counts.items() <= store.corpus().items()
    assert not leftovers(store)


def test_new_documents_are_tagged_at_once(mined):
    topics, expected = jobs.read_topics(mined), jobs.tag(mined, MORE)
    assert jobs.append(mined, MORE) == (80, 0, 0, 40)
    rows = mined.read("MATCH (d:Document)-[r:TAGGED]->(t:Topic) WHERE d.position >= 160 RETURN d.id, t.id, r.score")
    assert {tuple(row.values()) for row in rows} == {
        (id, topic.id, score) for id, tags in expected.items() for topic, score in tags
    }
    assert jobs.read_topics(mined) == topics
    assert_counts_are_right(mined)


def test_the_index_of_texts_follows_the_documents_and_leaves_room_for_the_users_own(mined):
    mined.write("CREATE FULLTEXT INDEX own FOR (d:Document) ON EACH [d.text]")
    mined.read("CALL db.awaitIndexes()")
    jobs.append(mined, [{"id": id, "text": "A unicorn"} for id in ("d1", "d2", "d3", "new")])
    jobs.append(mined, [{"id": "d2", "text": "A horse"}])
    jobs.remove(mined, ["d3"])
    assert find_hits(mined, parse("unicorn")) == ({1: "d1", 160: "new"}, {})
    mined.write("DROP INDEX own")


def test_appending_twice_changes_nothing(mined, documents):
    more = [record | {"date": "2024-02-29", "kinds": ["a"] * (place % 2)} for place, record in enumerate(MORE)]
    jobs.append(mined, more)
    jobs.mine(mined)
    before = snapshot(mined)
    assert jobs.append(mined, more) == (0, 0, 80, 0)
    assert jobs.append(mined, documents) == (0, 0, 160, 0)
    assert snapshot(mined) == before
    assert mined.corpus()["fields"] == ["year", "kinds"]


def test_a_known_id_replaces_its_document_in_its_place(mined):
    jobs.append(mined, [{"id": "d3", "text": "aardvark, unicorn"}])
    words = subject(5)
    assert jobs.append(mined, [{"id": "d3", "text": ", ".join([*words, "unicorn"])}]) == (0, 1, 0, 1)
    (row,) = mined.read(
        "MATCH (d:Document {id: 'd3'}) RETURN d.position AS position, d.year AS year,"
        " [(d)-[:MENTIONS]->(t) | t.name] AS terms, [(d)-[:TAGGED]->()-[:HAS_TERM]->(t) | t.name] AS tagged"
    )
    assert (row["position"], row["year"], set(row["terms"])) == (3, None, {*words, "unicorn"})
    assert set(row["tagged"]) <= set(words)
    assert not mined.read("MATCH (t:Term {name: 'aardvark'}) RETURN t")
    assert_counts_are_right(mined)


@pytest.mark.parametrize("preset", ["default", "paper"])
def test_mining_after_changes_gives_the_graph_of_a_fresh_load_and_keeps_topics(store, preset):
    documents, more = records(300, range(25)), records(60, range(25, 30), seed=1, first=300)
    old = jobs.run(store, documents, preset=preset).topics
    documents[7] = documents[7] | {"text": "quite another text"}
    jobs.append(store, [*more, documents[7]])
    dropped = {document["id"] for document in documents[::25]}
    assert jobs.remove(store, dropped) == 12
    assert_counts_are_right(store)

    result = jobs.mine(store)
    assert {topic for topic in old if topic.terms[0] in subject(0)} <= set(result.gone) != set()
    assert len(result.gone) < len(old) / 3
    assert all(any(topic.terms[0] in subject(number) for topic in result.new) for number in range(25, 30))
    assert {t.id for t in result.topics} == {t.id for t in old + result.new} - {t.id for t in result.gone}
    assert_counts_are_right(store)
    assert jobs.mine(store).gone == []

    grown = graph_rows(store)
    fresh = jobs.mine(store, fresh=True).topics
    remaining = [document for document in documents + more if document["id"] not in dropped]
    assert jobs.run(store, remaining, preset=preset, replace=True).topics == fresh
    assert graph_rows(store) == grown


def test_other_settings_are_refused(mined):
    with pytest.raises(InputError, match="window"):
        jobs.append(mined, MORE, window=3)
    assert jobs.append(mined, MORE, preset="default", window=mined.corpus()["window"]).added == 80


def test_an_unknown_id_removes_nothing(mined):
    before = snapshot(mined)
    with pytest.raises(InputError, match="'nobody'"):
        jobs.remove(mined, ["d1", "nobody"])
    assert snapshot(mined) == before


def test_mine_leaves_no_word_of_a_removed_document(store, documents, tmp_path):
    private = [record | {"text": f"wolfeschlegel, {record['text']}"} for record in records(12, range(1), first=160)]
    jobs.run(store, documents + private)
    jobs.build_themes(store, branching=4, phrases=30)
    holders = {json.loads(row)[0][0] for row in snapshot(store) if row.startswith("[[") and "wolfeschlegel" in row}
    assert holders >= {"Document", "Term", "Phrase", "ThemeModel"}

    jobs.remove(store, [document["id"] for document in private])
    jobs.mine(store)
    assert not any("wolfeschlegel" in row for row in snapshot(store))
    assert store.read("MATCH (m:ThemeModel) RETURN m.branching AS b, m.phrases AS p") == [{"b": "4", "p": 30}]
    write_report(store, tmp_path / "report.html")
    assert "wolfeschlegel" not in (tmp_path / "report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("kept", [0, 1])
def test_themes_that_cannot_be_built_again_are_removed(mined, documents, kept):
    jobs.build_themes(mined)
    jobs.remove(mined, [document["id"] for document in documents[kept:]])
    jobs.mine(mined)
    assert not mined.read("MATCH (n:Theme|Phrase|ThemeModel|Topic) RETURN n")
    assert len(mined.read("MATCH (t:Term) RETURN t")) == 8 * kept
