import json
import re

import pytest
from typer.testing import CliRunner

from cooc_graph.cli.app import app
from cooc_graph.errors import InputError
from cooc_graph.explore.library import ALL, ask
from cooc_graph.explore.topics import describe_topic
from cooc_graph.report import contents, passages, write_report


def data_of(path):
    return json.loads(re.search('type="application/json">(.*?)</script>', path.read_text("utf-8"))[1])


@pytest.fixture
def command(store, neo4j_server, tmp_path):
    def run(*flags):
        path = tmp_path / "report.html"
        result = CliRunner().invoke(app, ["report", str(path), "--uri", neo4j_server.uri, *flags])
        assert result.exit_code == 0, result.output
        return path, result.stderr

    return run


def test_topics_are_as_the_topic_command_describes_them(store, report):
    data = data_of(report)
    assert [topic["id"] for topic in data["topics"]] == [row["id"] for row in ask(store, "topics", limit=ALL)]
    assert any(topic["related"] for topic in data["topics"])
    pairs = list(zip(data["topics"], data["passages"], strict=True))
    for topic, quoted in pairs[:12] + pairs[12::20]:
        described = describe_topic(store, topic["id"])
        best = described["best_documents"][: 5 if topic["rank"] <= 200 else 3]
        assert [data["terms"][str(term)][0] for term in topic["terms"]] == described["terms"]
        assert [(*period, count) for period, count in zip(data["periods"], topic["trend"], strict=True)] == [
            (row["period"], row["total"], row["documents"]) for row in described["trend"]
        ]
        assert [(data["topics"][place]["id"], shared) for place, shared in topic["related"]] == [
            (row["id"], row["shared"]) for row in described["related"]
        ]
        assert [(id, date, parts) for id, date, _, parts in quoted] == [
            (row["id"], str(row["date"] or ""), row["passage"].parts()) for row in best
        ]


def test_the_command_says_that_it_carries_passages(command):
    _, said = command()
    assert "carries passages" in said and "--no-passages" in said


def test_only_the_terms_of_a_single_document_are_left_out_of_a_small_corpus(store, report):
    terms, data = ask(store, "terms", limit=ALL), data_of(report)
    common = {row["term"] for row in terms if row["df"] > 1}
    assert {name for name, *_ in data["terms"].values()} == common
    assert [part.split(" terms")[0] for part in data["leftOut"]] == [
        f"{len(terms) - len(common):,} of the {len(terms):,}"
    ]


def test_without_passages_nothing_of_a_document_is_there(store, report, command):
    path, said = command("--no-passages")
    full, bare = report.read_text("utf-8"), path.read_text("utf-8")
    documents = store.read("MATCH (d:Document) RETURN d.id AS id, d.name AS name")
    starts = [" ".join(row["name"].split()[:3]) for row in documents]
    assert "no passages" in said
    assert any(start in full for start in starts) and not any(start in bare for start in starts)
    assert data_of(path) == data_of(report) | {"passages": None}


@pytest.mark.parametrize(("most_bytes", "first_cut"), [(2000, "topics"), (8000, "terms")])
def test_it_keeps_to_its_size_and_says_what_it_left_out(store, report, tmp_path, most_bytes, first_cut):
    written = write_report(store, tmp_path / "small.html", most_bytes=most_bytes)
    whole, data = data_of(report), data_of(tmp_path / "small.html")
    counted = [data[part] for part in ("themes", "topics", "terms", "pyramids", "passages")]
    assert len(json.dumps(counted, ensure_ascii=False, separators=(",", ":")).encode()) <= most_bytes
    assert data["topics"] and data["topics"] == whole["topics"][: len(data["topics"])]
    assert data["passages"] == whole["passages"][: len(data["passages"])]
    used = {term for topic in data["topics"] for term in topic["terms"]}
    used |= {both // 10 for pyramid in data["pyramids"].values() for both in pyramid}
    assert set(map(str, used)) <= data["terms"].keys()
    assert written.left_out == data["leftOut"]
    total = len(whole["topics"]) if first_cut == "topics" else store.corpus()["terms"]
    assert written.left_out[0].startswith(f"{total - len(data[first_cut]):,} of the {total:,} {first_cut}")


def test_the_command_says_which_topics_and_passages_it_left_out(report, command, monkeypatch):
    monkeypatch.setattr(contents, "MOST_TOPICS", 3)
    monkeypatch.setattr(passages, "_MOST_SEARCHED", 1)
    count = len(data_of(report)["topics"])
    _, said = command()
    assert f"{count - 3} of the {count} topics" in said and "the passages of 2 of the 3 topics" in said


@pytest.mark.parametrize(("name", "problem"), [("corpus.csv", "ends in .html"), ("absent/r.html", "no folder")])
def test_a_wrong_path_is_refused_and_nothing_is_overwritten(store, tmp_path, name, problem):
    (tmp_path / "corpus.csv").write_text("mine")
    with pytest.raises(InputError, match=problem):
        write_report(store, tmp_path / name)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
