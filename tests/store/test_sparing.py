"""A `mine` that leaves alone the topics which come out as they are stored."""

import pytest

from cooc_graph import jobs
from cooc_graph.progress import watching
from cooc_graph.store import staging
from tests.store.states import leftovers, snapshot
from tests.store.test_faults import AtEachPoint
from tests.store.test_users_work import ADD, READ

_TOPIC = "MATCH (topic:Topic {rank: 1}) "
_ONE_LINK = _TOPIC + "MATCH (topic)-[link:%s]-() WITH link LIMIT 1 "


def elements(store):
    return {
        row["id"]: row["element"] for row in store.read("MATCH (t:Topic) RETURN t.id AS id, elementId(t) AS element")
    }


def rewritten(store, **settings):
    """The ids of the topics that a `mine` writes. Each is staged beside its old node, so it has a new element id."""
    before = elements(store)
    jobs.mine(store, **settings)
    return {id for id, element in elements(store).items() if element != before.get(id)}


def test_just_the_topics_whose_links_differ_are_written(mined):
    before = snapshot(mined)
    assert rewritten(mined) == set()
    (first,) = mined.read(_TOPIC + "RETURN topic.id AS id")
    for damage, expected in [
        (_TOPIC + "SET topic.score = 'high', topic.relatedTerms = ['x'] REMOVE topic.size", set()),
        (_ONE_LINK % "TAGGED" + "DELETE link", {first["id"]}),
        (_ONE_LINK % "TAGGED" + "SET link.score = link.score + 1e-12", {first["id"]}),
        (_ONE_LINK % "TAGGED" + "SET link.score = toString(link.score)", set(elements(mined))),
        (
            _ONE_LINK % "TAGGED"
            + "WITH link, startNode(link) AS a, endNode(link) AS b CREATE (a)-[:TAGGED {score: link.score}]->(b)",
            {first["id"]},
        ),
        (_ONE_LINK % "HAS_TERM" + "SET link.tooGeneral = link.tooGeneral IS NULL", {first["id"]}),
        (_ONE_LINK % "IN_THEME" + "DELETE link", {first["id"]}),
        (_TOPIC + "MATCH (other:Topic {rank: 2}) CREATE (topic)-[:VARIANT_OF]->(other)", {first["id"]}),
    ]:
        mined.write(damage)
        assert rewritten(mined) == expected, damage
        assert (snapshot(mined), leftovers(mined)) == (before, 0), damage


@pytest.mark.parametrize("settings", [{"seed": 3}, {"branching": (2, 2)}])
def test_the_outcome_is_that_of_writing_everything(store, documents, monkeypatch, settings):
    jobs.run(store, documents, max_size=3)
    before, seen = snapshot(store), []
    with watching(AtEachPoint(lambda: seen.append(snapshot(store)))):
        jobs.mine(store, **settings)
    after = snapshot(store)
    assert all(state in (before, after) for state in seen)

    monkeypatch.setattr(staging, "spare_topics", lambda store, corpus, change: change)
    jobs.run(store, documents, max_size=3, replace=True)
    jobs.mine(store, **settings)
    assert snapshot(store) == after


def test_users_work_between_a_topic_that_stays_and_nodes_that_are_written_again(store, documents):
    jobs.run(store, documents, max_size=3)
    store.write(ADD)
    store.write("MATCH (:Topic)-[link:VARIANT_OF|IN_THEME]->() SET link.sure = true")
    before, work = snapshot(store), store.read(READ)
    mains = store.write(
        "MATCH (main:Topic) WHERE EXISTS { (main)<-[:VARIANT_OF]-() } "
        "MATCH (main)-[has:HAS_TERM {rank: 2}]->() SET has.weight = 9.0 RETURN main.id AS id"
    )
    assert rewritten(store) == {row["id"] for row in mains} != set()
    assert (snapshot(store), store.read(READ)) == (before, work)
