import pytest

from cooc_graph import StoreError, jobs
from tests.store.planted import records, subject
from tests.store.states import leftovers, snapshot

ADD = """
MATCH (topic:Topic {rank: 1})-[:HAS_TERM {rank: 1}]->(term:Term), (document:Document {id: 'd0'}), (corpus:Corpus)
SET topic.note = 'mine', topic:`Odd ``label`, term.seen = date('2024-01-02'), document.stars = [1, 2], corpus.by = 'me'
CREATE (person:Person)-[:LIKES {since: 2020}]->(topic), (person)-[:MENTIONS]->(term), (document)-[:CITES]->(person),
  (topic)-[:`LIKE ITSELF`]->(topic), (term)-[:NAMES]->(topic), (document)-[:TAGGED {by: 'me'}]->(topic)
WITH topic, term
MATCH (topic)-[has:HAS_TERM]->(term)
SET has.checked = true
"""
READ = """
MATCH (person:Person)-[likes:LIKES]->(topic:`Odd ``label`)-[:`LIKE ITSELF`]->(topic)<-[:NAMES]-(term),
  (term)<-[:MENTIONS]-(person)<-[:CITES]-(document)-[:TAGGED {by: 'me'}]->(topic),
  (topic)-[has:HAS_TERM]->(term), (corpus:Corpus)
RETURN topic:Topic AND term:Term AND document:Document AS ours,
  topic.id, topic.note, term.seen, document.stars, corpus.by, likes.since, has.checked
"""


def test_work_lasts_through_mine_append_and_themes(mined, documents):
    mined.write(ADD)
    (work,) = mined.read(READ)
    assert None not in work.values()
    steps = (
        lambda: jobs.mine(mined),
        lambda: jobs.append(mined, [documents[0] | {"year": 1999}, *records(40, range(8, 10), first=160)]),
        lambda: jobs.build_themes(mined, branching=(2, 2)),
        lambda: jobs.mine(mined),
    )
    for step in steps:
        step()
        assert mined.read(READ) == [work]
        assert not leftovers(mined)
    assert mined.read("MATCH (:Document {id: 'd0'})-[r:IN_THEME]->() RETURN count(r) AS links") == [{"links": 2}]


@pytest.mark.parametrize(
    ("addition", "named"),
    [
        ("SET d.note = 'x'", "Document 'd0': property note"),
        ("SET d:Starred", "Document 'd0': label Starred"),
        ("CREATE (:Person)-[:WROTE]->(d)", "Document 'd0': relationship WROTE"),
        ("MATCH (t:Topic {rank: 2}) CREATE (d)-[:TAGGED]->(t)", "relationship TAGGED"),
        ("MATCH (d)-[r:MENTIONS]->() SET r.sure = true", "property sure on MENTIONS"),
        ("MATCH (d)-[r:MENTIONS]->() SET r.score = 1", "property score on MENTIONS"),
        ("MATCH (t:Topic {rank: 2}) CREATE (d)-[:MENTIONS {count: 1}]->(t)", "relationship MENTIONS"),
        ("MATCH (t:Term) WITH d, t LIMIT 1 CREATE (d)-[:HAS_TERM {weight: 1}]->(t)", "relationship HAS_TERM"),
        ("CREATE (d)-[:CITES]->(d)", "Document 'd0': relationship CITES"),
    ],
)
def test_a_loss_is_named_and_refused(mined, documents, addition, named):
    mined.write(f"MATCH (d:Document {{id: 'd0'}}) {addition}")
    before = snapshot(mined)
    for job in (lambda: jobs.remove(mined, ["d0"]), lambda: jobs.load(mined, documents, replace=True)):
        with pytest.raises(StoreError, match=f"(?s){named}.*force=True"):
            job()
    assert snapshot(mined) == before
    jobs.remove(mined, ["d0"], force=True)
    assert mined.corpus()["documents"] == 159
    assert not leftovers(mined)
    assert len(mined.read("MATCH (p:Person) RETURN p")) == ("Person" in addition)


def test_mine_will_not_drop_an_annotated_topic_unless_forced(mined):
    (row,) = mined.write("MATCH (t:Topic) WITH t ORDER BY t.size DESC LIMIT 1 SET t.note = 'x' RETURN t.id AS id")
    before = snapshot(mined)
    with pytest.raises(StoreError, match=f"Topic '{row['id']}': property note"):
        jobs.mine(mined, max_size=3)
    assert snapshot(mined) == before
    assert row["id"] in {topic.id for topic in jobs.mine(mined, max_size=3, force=True).gone}


def test_a_note_on_a_tag_that_goes_is_refused_at_the_switch(mined):
    mined.write("MATCH ()-[r:TAGGED]->() SET r.sure = true")
    before = snapshot(mined)
    with pytest.raises(StoreError, match="property sure on TAGGED"):
        jobs.mine(mined, tag_threshold=1)
    assert snapshot(mined) == before
    assert not leftovers(mined)


def test_a_forced_replacement_keeps_the_users_own_nodes(mined, documents):
    mined.write(ADD)
    jobs.run(mined, documents, replace=True, force=True)
    assert mined.read("MATCH (p:Person) RETURN COUNT { (p)--() } AS links") == [{"links": 0}]
    assert not any("mine" in row or '"by"' in row for row in snapshot(mined) if '"Corpus"' not in row)
    assert "by" not in mined.corpus()


def test_themes_are_replaced_like_topics(mined, put_themes):
    put_themes(mined, ["1", "1.1", "1.1.1"])
    mined.write("MATCH (t:Theme {id: '1.1'}) SET t.note = 'x'")
    put_themes(mined, ["1", "1.1"])
    chain = "MATCH (child:Theme)-[:SUBTHEME_OF]->(parent:Theme) RETURN child.note AS note, parent.id AS parent"
    assert mined.read(chain) == [{"note": "x", "parent": "1"}]
    with pytest.raises(StoreError, match=r"Theme '1\.1': property note"):
        put_themes(mined, ["1"])
    put_themes(mined, ["1"], force=True)
    assert (mined.corpus()["themes"], mined.corpus()["phrases"], leftovers(mined)) == (1, 1, 0)


def sentiments(store):
    rows = store.read("MATCH (d:Document) WHERE d.id IN ['d0', 'd1'] RETURN d.sentiment AS sentiment ORDER BY d.id")
    return [row["sentiment"] for row in rows]


def test_a_property_stays_the_users_when_other_documents_bring_a_field_of_that_name(mined, documents):
    mined.write("MATCH (d:Document {id: 'd0'}) SET d.sentiment = 'checked', d.date = date('2020-01-01')")
    jobs.append(mined, [record | {"sentiment": "good"} for record in records(8, range(8), first=160)])
    assert jobs.append(mined, documents).unchanged == 160
    assert jobs.append(mined, [documents[0] | {"year": 3}, documents[1] | {"sentiment": "bad"}]).replaced == 2
    assert sentiments(mined) == ["checked", "bad"]
    assert jobs.append(mined, documents).replaced == 2
    assert sentiments(mined) == ["checked", None]
    with pytest.raises(StoreError, match=r"Document 'd0': property (date|sentiment), property (date|sentiment)"):
        jobs.remove(mined, ["d0"])


def test_a_field_does_not_overwrite_the_users_property_unless_forced(mined, documents):
    mined.write("MATCH (d:Document {id: 'd0'}) SET d.sentiment = 'checked'")
    rival = [documents[0] | {"sentiment": "bad"}]
    with pytest.raises(StoreError, match="Document 'd0': property sentiment"):
        jobs.append(mined, rival)
    assert sentiments(mined) == ["checked", None]
    jobs.append(mined, rival, force=True)
    assert sentiments(mined) == ["bad", None]


def test_a_users_property_of_the_corpus_is_not_overwritten_either(store, documents):
    jobs.run(store, documents, themes=False)
    store.write("MATCH (c:Corpus) SET c.staleThemes = 'perhaps'")
    with pytest.raises(StoreError, match="Corpus: property staleThemes"):
        jobs.remove(store, ["d0"])


def test_mine_mends_the_counts_after_a_document_is_deleted_in_cypher(mined, documents):
    mined.write("MATCH (d:Document {id: 'd0'}) DETACH DELETE d")
    jobs.mine(mined, around=subject(1)[0], seed=3)
    jobs.mine(mined, fresh=True)
    mended = [row for row in snapshot(mined) if "Corpus" not in row and "position" not in row]
    counts = {name: mined.corpus()[name] for name in ("documents", "terms", "edges", "topics")}
    jobs.run(mined, documents[1:], replace=True)
    assert mended == [row for row in snapshot(mined) if "Corpus" not in row and "position" not in row]
    assert counts.items() <= mined.corpus().items()
