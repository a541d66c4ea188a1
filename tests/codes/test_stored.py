"""Codes in a store."""

import json
from collections import Counter
from itertools import combinations
from pathlib import Path

import polars as pl
import pytest
from typer.testing import CliRunner

from cooc_graph import InputError, Store, StoreError, jobs
from cooc_graph.cli.app import app
from cooc_graph.explore.codes import code_summary
from cooc_graph.explore.library import ask
from tests.codes.planted import KIND, RECORDS, of_kind
from tests.store.states import snapshot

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
    assert jobs.read_model(store).codes.links().equals(expected)
    assert vars(code_summary(store)) == vars(coded.codes.summary())


def test_codes_do_not_drift(store, coded, book):
    before = links(store)
    copies = [record | {"id": f"copy {record['id']}"} for record in RECORDS[100:140]]
    jobs.append(store, [*copies, {"id": "odd", "text": "yeast"}])
    added = [
        (record["id"], *code) for record, codes in zip(copies, coded.codes.code(copies), strict=True) for code in codes
    ]
    grown = links(store)
    assert [link for link in grown if link[0] != "odd"] == sorted(link for link in before + added if link[0] != "odd")
    assert {("odd", "Crime", 1.0, "example"), ("odd", "Yeast", 1.0, "search: yeast")} <= set(grown)
    jobs.remove(store, [copies[0]["id"]])
    left = [link for link in grown if link[0] != copies[0]["id"]]
    jobs.mine(store, fresh=True, max_size=4)
    jobs.build_themes(store, branching=6)
    assert links(store) == left
    assert {row["code"]: row["documents"] for row in ask(store, "codes")} == Counter(link[1] for link in left)
    jobs.append(store, copies[:1])
    assert links(store) == grown
    jobs.apply_codes(store, book[:3])
    assert links(store) == [link for link in grown if link[1] not in ("Soup", "Crime")]


def test_a_bad_codebook_changes_nothing(store):
    before = snapshot(store)
    with pytest.raises(InputError, match="row 2, column examples: there is no document with the id 'd9999'"):
        jobs.apply_codes(store, [{"name": "A", "search": "soup"}, {"name": "B", "examples": "d1; d9999"}])
    assert snapshot(store) == before


def test_users_own_codes_are_neither_adopted_nor_harmed(emptied, monkeypatch, model, coded, book):
    theirs = "MATCH (d)-[l:CODED]->(c:Code {by: 'me'}), (k:Corpus) RETURN d.id, d.codes, l{.*}, c, labels(c), k.codes"
    with emptied(monkeypatch) as store:
        jobs.write_model(store, model)
        store.write(
            "MATCH (d:Document {id: 'd1'}), (k:Corpus) SET d.codes = ['x'], k.codes = 'mine' "
            "CREATE (d)-[:CODED {score: 0.5}]->(:Code {name: 'Soup', documents: 99, by: 'me'})"
        )
        before = store.read(theirs)
        jobs.apply_codes(store, book)
        store.write("MATCH (c:CoocGraphCode {name: 'Soup'}) SET c.note = 'keep'")
        jobs.append(store, [RECORDS[1] | {"wave": 7}])
        assert jobs.apply_codes(store, book).codes == ask(store, "codes") == coded.codes.summary().codes
        assert store.read("MATCH (c:Code {note: 'keep'}) RETURN c.name AS name") == [{"name": "Soup"}]
        with pytest.raises(StoreError, match="Code 'Soup': property note"):
            jobs.apply_codes(store, book[:1])
        jobs.apply_codes(store, book[:1], force=True)
        assert store.read(theirs) == before != []
        assert store.read("MATCH (c:Code) RETURN count(c) AS count") == [{"count": 2}]


def test_codes_come_through_the_importer(workspace, coded, monkeypatch):
    monkeypatch.setattr("cooc_graph.store.writer.WORTH_AN_IMPORT", 0)
    monkeypatch.setattr("cooc_graph.store.codes._PIECE_LENGTH", 5000)
    monkeypatch.setattr("cooc_graph.store.staging.commit", None)  # No write can go over Bolt.
    with Store(workspace) as store:
        jobs.write_model(store, coded.revised(is_stale=True))
        jobs.mine(store)
        assert links(store) == sorted(coded.codes.links().rows())
        assert ask(store, "codes") == coded.codes.summary().codes
        assert jobs.read_model(store).codes.rules.to_json() == coded.codes.rules.to_json()


def test_the_commands(command, store, coded, model):
    command("export", "coded", "coded.csv", "--where", "wave=0")
    exported = pl.read_csv("coded.csv").drop("date", "name", "text")
    assert exported.equals(coded.codes.table().filter(wave=0).select(exported.columns))
    shown = pl.read_csv(command("codes", "show", "--where", "wave=0", "--format", "csv").stdout_bytes)
    assert shown["documents"].to_list() == list(exported.select(*shown["code"]).sum().row(0))
    soup = pl.read_csv(command("codes", "show", "soup", "--limit", 4, "--format", "csv").stdout_bytes)
    scores = coded.codes.links().filter(code="Soup")["score"]
    assert (len(soup), soup["score"][0], soup["score"][-1]) == (4, 1, scores.min())
    uncoded = pl.read_csv(command("codes", "show", "--uncoded", "--limit", 0, "--format", "csv").stdout_bytes)
    assert set(uncoded["id"]) == set(KIND) - set(coded.codes.links()["id"])

    Path("new.csv").write_text("id,text\nodd,yeast\n")
    assert "search: yeast" in command("tag", "new.csv").stdout
    codes = json.loads(command("tag", "new.csv", "--format", "jsonl").stdout.splitlines()[0])["codes"]
    assert "Yeast" in codes
    assert "Crime" not in codes  # It has an example's id, and is another document.

    command("codes", "check", "--size", 50)
    sample = pl.read_csv("sample.csv").with_columns(Soup=pl.col("id").is_in(of_kind("soup")).cast(int))
    sample.write_csv("sample.csv")
    checked = [json.loads(line) for line in command("codes", "check", "--format", "jsonl").stdout.splitlines()]
    assert checked == coded.codes.check(sample).to_dicts()
    assert " to " in command("codes", "check").stdout

    command("codes", "save", "codes.json")
    command("codes", "draft", "book.xlsx")
    for arguments in ["draft", "book.xlsx"], ["check", "--size", 9]:
        with pytest.raises(InputError, match="is there already"):
            command("codes", *arguments)
    assert "have no code" in command("codes", "apply", "book.xlsx").stdout
    assert [row["documents"] for row in ask(store, "codes")] == model.draft_codebook()["documents"].to_list()
    command("codes", "apply", "codes.json")
    assert [row["code"] for row in ask(store, "codes")] == coded.codes.rules.names


def test_replacing_the_corpus_does_not_drop_codes_unasked(store, model):
    before = links(store)
    with pytest.raises(StoreError, match="would be lost"):
        jobs.write_model(store, model, replace=True)
    assert links(store) == before
    jobs.write_model(store, model, replace=True, force=True)
    assert links(store) == []
