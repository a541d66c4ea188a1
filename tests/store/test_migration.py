"""Databases that the release of format 1 wrote: see format1/make.py."""

import json

import pytest

from cooc_graph import Settings, StoreError, jobs
from cooc_graph.explore.search import matching
from cooc_graph.explore.topics import describe_topic
from cooc_graph.report import write_report
from cooc_graph.store.census import is_ready
from cooc_graph.store.connection import Store
from cooc_graph.store.schema import TEXT_INDEX
from cooc_graph.store.server import PrivateServer
from tests.store.format1.make import FIRST, LATER, SECRET, unpack
from tests.store.mishaps import kill_after
from tests.store.planted import subject
from tests.store.states import leftovers, snapshot

ADDITIONS = """
MATCH (:Person)-[follows:FOLLOWS]->(topic:Topic:Starred)-[:HAS_TERM {checked: true}]->(term:Term),
  (topic)<-[:TAGGED {by: 'me'}]-(document:Document)-[:IN_THEME]->(:Theme {note: 'kept'}), (corpus:Corpus)
RETURN follows.since, topic.id, topic.note, term.name, term.seen, document.id, document.sentiment, corpus.by
"""
TAGS = """
MATCH (d:Document)-[r:TAGGED]->(t:Topic) WHERE d.id IN $ids AND r.score IS NOT NULL
RETURN d.id AS d, t.id AS t, r.score AS score
"""


@pytest.fixture(params=["workspace", "uri"])
def old(request, workspace, monkeypatch):
    """A Store in format 1."""
    unpack(request.param, workspace)
    place = {"workspace": workspace}
    if request.param == "uri":
        server = PrivateServer(workspace)
        place = {"uri": server.bolt_address}
        monkeypatch.setenv("NEO4J_PASSWORD", server.password)
    with Store(**place) as store:
        yield store


def documents_of(store):
    return store.read("MATCH (d:Document) RETURN d ORDER BY d.position")


def test_it_opens_whole_and_is_migrated_by_the_first_write_that_is_not_killed(old, tmp_path):
    before, documents, (additions,) = snapshot(old), documents_of(old), old.read(ADDITIONS)
    assert old.stored_corpus()["formatVersion"] == 1
    assert None not in additions.values()
    assert SECRET in json.dumps(before)

    model = jobs.read_model(old)
    assert (model.graph.document_count, len(model.topics)) == (len(FIRST + LATER), old.corpus()["topics"])
    assert jobs.tag(old, [{"id": "new", "text": ", ".join(subject(3))}])["new"]
    assert model.themes.place([FIRST[0]["text"]])[0][0][0] == model.themes.document_themes()[0][0][0]
    assert (model.settings.nested_terms, model.settings.related_terms) == (False, 0)
    assert {(id, topic.id): score for id, tags in jobs.tag(old, LATER).items() for topic, score in tags} == {
        (row["d"], row["t"]): row["score"] for row in old.read(TAGS, ids=[document["id"] for document in LATER])
    }
    assert describe_topic(old, additions["topic.id"])["best_documents"]
    found = matching(old, subject(3)[0])
    assert len(found) == sum(subject(3)[0] in document["text"] for document in FIRST + LATER) > 0
    assert write_report(old, tmp_path / "report.html").topics == len(model.topics)
    with pytest.raises(StoreError, match="relationship TAGGED"):
        jobs.remove(old, ["d3"])
    kill_after("Writing to Neo4j", "mine", *old.hint.split())
    assert snapshot(old) == before

    mined = jobs.mine(old)
    assert old.stored_corpus()["formatVersion"] == 2
    old.read("CALL db.awaitIndexes()")
    assert is_ready(old, TEXT_INDEX)
    assert matching(old, subject(3)[0]) == found
    assert (mined.settings.nested_terms, mined.settings.related_terms) == (True, Settings().related_terms)
    assert additions["topic.id"] in {topic.id for topic in mined.topics}
    assert (documents_of(old), old.read(ADDITIONS), leftovers(old)) == (documents, [additions], 0)
    assert SECRET not in json.dumps(snapshot(old))
    assert old.read("SHOW INDEXES YIELD name WHERE name = 'people'")

    # Format 1 did not record that the sentiment of d3 is the user's, and those of later documents are not.
    assert jobs.append(old, FIRST).unchanged == len(FIRST)
    assert jobs.append(old, [FIRST[3] | {"year": 7}, LATER[0] | {"sentiment": "bad"}]).replaced == 2
    assert old.read(ADDITIONS) == [additions]
    changed = old.read("MATCH (d:Document) WHERE d.year = 7 OR d.sentiment = 'bad' RETURN d.id AS id ORDER BY id")
    assert changed == [{"id": LATER[0]["id"]}, {"id": "d3"}]
    assert jobs.remove(old, [LATER[1]["id"]]) == 1
