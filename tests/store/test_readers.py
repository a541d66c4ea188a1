"""Every reader gives one version's answer, whatever a writer or a user does to the store."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count

import polars as pl
import pytest

from cooc_graph import StoreError, jobs
from cooc_graph.explore import library
from cooc_graph.explore.concordance import concordance
from cooc_graph.explore.pyramid import pyramid
from cooc_graph.explore.topics import describe_topic, find_topics
from cooc_graph.export.exporting import export
from cooc_graph.report import write_report
from cooc_graph.store.connection import Store, one_version
from cooc_graph.store.schema import PHRASE
from cooc_graph.store.tables import Change, Nodes
from cooc_graph.store.writer import writing
from tests.store.planted import records, subject

TERM = subject(3)[0]
VERSIONS = [
    [record | {"date": f"202{record['year']}-01-01", "kind": "a"} for record in records(size, subjects, seed=size)]
    for size, subjects in ((60, range(4)), (80, range(2, 7)))
]
BARE_LINKS = """
MATCH (topic:Topic)-[:HAS_TERM]->(term:Term {name: $term}), (far:Term {name: $far}), (document:Document {id: 'd0'}),
  (theme:Theme {id: '1'}), (phrase:Phrase)
WITH * ORDER BY topic.rank, phrase.name LIMIT 1
CREATE (document)-[:TAGGED]->(topic), (topic)-[:HAS_TERM]->(far), (term)-[:CO_OCCURS]->(far),
  (far)-[:CO_OCCURS {weight: 1}]->(term), (document)-[:MENTIONS]->(term), (document)-[:IN_THEME]->(theme),
  (topic)-[:IN_THEME]->(theme), (theme)-[:HAS_PHRASE]->(phrase)
"""
OWN_NODES = """
MATCH (topic:Topic)-[:HAS_TERM]->(term:Term {name: $term}), (document:Document {id: 'd3'})
WITH * ORDER BY topic.rank LIMIT 1
CREATE (own:Topic {id: 'own', name: 'Mine', rank: 1})-[:HAS_TERM]->(term), (document)-[:TAGGED]->(own), (:Topic),
  (term)-[:CO_OCCURS]->(:Term {name: 'ownterm'})<-[:HAS_TERM]-(topic), (:Term), (:Theme {name: 'Mine'}),
  (term)<-[:MENTIONS]-(:Document {id: 'own', date: date('2021-01-01')})-[:TAGGED]->(topic)
"""


@pytest.fixture
def readers(tmp_path):
    """Each takes a store, and gives an answer that can be compared."""

    def written(write, name):
        return lambda store: (write(store, tmp_path / name), (tmp_path / name).read_bytes())[1]

    def exported(what, name, **keywords):
        return written(lambda store, path: export(store, what, path, **keywords), name)

    def model(store):
        found = jobs.read_model(store)
        return (
            found.topics,
            found.graph.vocabulary.names,
            [array.tolist() for array in (*found.graph.edges, *found.tags)],
        )

    return {
        "report": written(write_report, "report.html"),
        "model": model,
        "tag": lambda store: jobs.tag(store, [", ".join(subject(3))]),
        "topic": lambda store: describe_topic(store, "1"),
        "topics": lambda store: find_topics(store, [TERM]),
        "neighbors": lambda store: pyramid(store, TERM),
        "concordance": lambda store: concordance(store, TERM),
        "export graph": exported("graph", "graph.graphml"),
        "export around": exported("graph", "around.graphml", around=TERM),
        "export topic": exported("documents", "topic.csv", topic="1"),
        **{f"export {what}": exported(what, f"{what}.csv") for what in ("terms", "topics", "themes", "documents")},
    }


@contextmanager
def after_statement(number, store, act):
    """Call `act` when the store has closed so many sessions."""
    session, closed = store.backend.session, count(1)

    @contextmanager
    def counted(write=False):
        with session(write) as opened:
            yield opened
        if next(closed) == number:
            act()

    store.backend.session = counted
    try:
        yield
    finally:
        del store.backend.session


@pytest.mark.parametrize("name", ["report", "model", "topic", "export graph"])
def test_a_commit_between_two_statements_gives_the_new_answer(store, neo4j_server, readers, name):
    jobs.run(store, VERSIONS[0])
    old = readers[name](store)
    with (
        Store(uri=neo4j_server.uri) as other,
        after_statement(3, store, lambda: jobs.run(other, VERSIONS[1], replace=True)),
    ):
        disturbed = readers[name](store)
    assert disturbed == readers[name](store) != old


def test_beside_a_looping_writer_each_answer_is_one_versions(store, neo4j_server, readers):
    answers = []
    for documents in VERSIONS:
        jobs.run(store, documents, replace=True)
        answers.append({name: read(store) for name, read in readers.items()})
    commits, done = count(), threading.Event()

    def write():
        with Store(uri=neo4j_server.uri) as other:
            while not done.is_set():
                jobs.run(other, VERSIONS[next(commits) % 2], replace=True)

    with ThreadPoolExecutor(1) as pool:
        writer = pool.submit(write)
        try:
            for name, read in readers.items():
                assert read(store) in [version[name] for version in answers], name
        finally:
            done.set()
    writer.result()


def test_a_writer_waits_for_a_reader_that_had_to_start_again(mined, neo4j_server):
    ids, removals = iter(["d0", "d1"]), []

    @one_version
    def read(store):
        before = store.corpus()["documents"]
        removals.append(pool.submit(jobs.remove, other, [next(ids)]))
        if len(removals) == 1:
            removals[0].result()
        else:
            with pytest.raises(TimeoutError):
                removals[1].result(timeout=1)
        return before, store.corpus()["documents"]

    with Store(uri=neo4j_server.uri) as other, ThreadPoolExecutor(1) as pool:
        assert read(mined) == (159, 159)
    assert mined.corpus()["documents"] == 158


def test_a_short_read_does_not_see_part_of_a_long_commit(mined, neo4j_server):
    def replace_phrases(store, prefix):
        names = pl.DataFrame({"name": [f"{prefix}{number}" for number in range(10_000)]})
        with writing(store) as writer:
            writer.commit(Change([Nodes(PHRASE, names)], retired={PHRASE: None}))

    replace_phrases(mined, "a")
    seen = set()
    with Store(uri=neo4j_server.uri) as other, ThreadPoolExecutor(1) as pool:
        writer = pool.submit(replace_phrases, other, "b")
        while not writer.done():
            rows = mined.read("MATCH (p:Phrase) RETURN left(p.name, 1) AS prefix, count(*) AS phrases")
            seen.add(tuple(tuple(row.values()) for row in rows))
    writer.result()
    assert seen == {(("a", 10_000),), (("b", 10_000),)}


def test_links_and_nodes_of_the_users_own_change_no_answer(store, readers, tmp_path):
    jobs.run(store, VERSIONS[0])
    jobs.build_themes(store, branching=2)
    topic = library.ask(store, "term_topics", term=TERM)[0]
    given = {"term": TERM, "terms": [TERM], "source": TERM, "target": subject(0)[0], "topic": topic["id"]}
    given |= {"document": "d3", "theme": "1", "phrase": "z", "field": "year", "value": 3}
    given |= {"query": TERM, "name": topic["id"], "code": "none"}
    readers["its topic"] = lambda store: describe_topic(store, topic["id"])
    drawings = {"neighborhood", "topic_graph", "theme_graph"}  # They show all.
    for query in map(library.query, set(library.names()) - drawings):
        values = {name: given[name] for name, parameter in query.parameters.items() if parameter.required}
        readers[query.name] = lambda store, name=query.name, values=values: library.ask(store, name, **values)
    before = {name: read(store) for name, read in readers.items()}
    tags = export(store, "tags", tmp_path / "tags.parquet")

    for cypher in BARE_LINKS, OWN_NODES:
        store.write(cypher, term=TERM, far=subject(0)[0])
    assert [name for name, read in readers.items() if read(store) != before[name]] == []
    assert export(store, "tags", tmp_path / "tags.parquet") == tags + 3
    with pytest.raises(StoreError, match="did not create"):
        jobs.mine(store)
