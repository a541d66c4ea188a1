"""Codes in a store."""

from collections import Counter
from itertools import combinations

import pytest
from typer.testing import CliRunner

from cooc_graph import jobs
from cooc_graph.cli.app import app
from cooc_graph.explore.library import ask

LINKS = "MATCH (d:Document)-[l:CODED]->(c:CoocGraphCode) RETURN d.id, c.name, l.score, l.reason"


def links(store):
    return sorted(tuple(row.values()) for row in store.read(LINKS))


@pytest.fixture
def store(emptied, monkeypatch, model, book):
    with emptied(monkeypatch) as store:
        jobs.write_model(store, model)
        jobs.apply_codes(store, book)
        yield store


@pytest.fixture
def command(store, neo4j_server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*args):
        env = {"COOC_GRAPH_URI": neo4j_server.uri, "COLUMNS": None}
        return CliRunner().invoke(app, list(map(str, args)), env=env, catch_exceptions=False)

    return run


def test_the_store_and_its_queries_agree_with_the_model(store, coded):
    expected = coded.codes.links()
    assert links(store) == sorted(expected.rows())
    assert ask(store, "codes") == coded.codes.summary().codes
    soup = ask(store, "code_documents", code="Soup", limit=1000)
    by_score = expected.filter(code="Soup").sort("score", descending=True, maintain_order=True)
    assert [row["id"] for row in soup] == by_score["id"].to_list()
    assert ask(store, "document_codes", document="odd") == [{"code": "Crime", "score": 1.0, "reason": "example"}]
    order = coded.codes.rules.names.index
    each = (sorted(names, key=order) for names in expected.group_by("id").agg("code")["code"].to_list())
    pairs = Counter(pair for names in each for pair in combinations(names, 2))
    assert {(row["code"], row["other"]): row["documents"] for row in ask(store, "code_overlaps")} == pairs
    assert pairs
