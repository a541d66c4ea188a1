import json
import re

import numpy as np
import pytest

from cooc_graph.errors import InputError
from cooc_graph.explore.library import ALL, ask
from cooc_graph.explore.topics import describe_topic
from cooc_graph.export.maps import stored_map
from cooc_graph.report import passages, subjects, tags, write_report
from tests.report.conftest import documents


def data_of(path):
    return json.loads(re.search('type="application/json">(.*?)</script>', path.read_text("utf-8"))[1])


def spread_out(tally, length):
    counts = [each for count in tally for each in ([0] * -count if count < 0 else [count])]
    return counts + [0] * (length - len(counts))


@pytest.fixture
def said(command, tmp_path):
    """What the command says as it writes tmp_path/report.html."""
    return lambda *flags: command("report", tmp_path / "report.html", *flags).stderr


@pytest.mark.parametrize("where", [[], ["score>=2", "date>=2020-06"]])
def test_topics_are_as_the_commands_describe_them(store, write, rows, where):
    data = data_of(write(where=where))
    listed = rows("topics", "--limit", 0, *(flag for condition in where for flag in ("--where", condition)))
    main = [topic for topic in data["topics"] if not topic["variant_of"]]
    assert [(topic["id"], topic["documents"]) for topic in main] == [(row["id"], row["documents"]) for row in listed]
    assert where or any(topic["related"] for topic in data["topics"])
    for topic in data["topics"][:4] + [topic for topic in data["topics"][4:] if topic["related"]][:2]:
        described = describe_topic(store, topic["id"], where=where)
        assert [data["terms"][str(term)][0] for term in topic["terms"]] == described["terms"]
        trend = spread_out(topic["trend"], len(data["periods"]))
        assert [(*period, count) for period, count in zip(data["periods"], trend, strict=True)] == [
            (row["period"], row["total"], row["documents"]) for row in described["trend"]
        ]
        assert [(data["topics"][place]["id"], shared) for place, shared in topic["related"]] == [
            (row["id"], row["shared"]) for row in described["related"]
        ]
        assert [(*data["sources"][str(number)][:2], parts) for number, *parts in topic["passages"]] == [
            (row["id"], str(row["date"] or ""), row["passage"].parts()) for row in described["best_documents"]
        ]


def test_a_report_of_a_part_has_nothing_of_the_other_documents(write, rows):
    path = write(where="desk=comets")
    data, comets = data_of(path), {row["id"] for row in documents() if row.get("desk") == "comets"}
    assert data["totals"]["documents"] == len(comets) and {id for id, *_ in data["sources"].values()} <= comets
    in_part = {
        row["term"]: row["df"] for row in rows("query", "terms", "--where", "desk=comets", "--param", "limit=9999")
    }
    assert all(df == in_part.get(name, 0) for name, df, *_ in data["terms"].values())
    assert "halley" in {name for name, *_ in data["terms"].values()}
    assert "mortgage" not in {name for name, *_ in data["terms"].values()}


def test_the_map_is_the_one_that_is_exported(store, report):
    assert data_of(report)["map"] == json.loads(json.dumps(stored_map(store).data()))


def test_shared_documents_are_all_counted():
    class Catalog(list):
        """Only its length is asked for."""

    both = [
        subjects.Subject({"rank": rank, "variant_of": None}, np.arange(size)) for rank, size in enumerate([900, 700])
    ]
    assert list(tags.related(both, Catalog(range(900)), 5)) == [[[1, 700]], [[0, 700]]]


def test_by_default_there_is_no_field_and_no_whole_text_and_the_command_offers_them(said, tmp_path):
    note = said()
    assert "carries passages" in note and "--no-passages" in note and "add --documents" in note
    assert "--field desk --field score --field shelves" in note and "--field words" not in note
    page, data = (tmp_path / "report.html").read_text("utf-8"), data_of(tmp_path / "report.html")
    assert "secret0" not in page and "secret1" not in page and data["texts"] is None
    assert not any(row["text"] in page for row in documents() if len(row["text"]) > 300)
    note = said("--field", "Secret", "--documents", "--title", "My <title>")
    assert "whole text" in note and "values of secret" in note and "--field" not in note
    data = data_of(tmp_path / "report.html")
    assert data["name"] == "My <title>" and data["fields"][0]["choices"] == ["secret0", "secret1", "(none)"]


def test_only_the_terms_of_a_single_document_are_left_out_of_a_small_corpus(store, report):
    terms, data = ask(store, "terms", limit=ALL), data_of(report)
    common = {row["term"] for row in terms if row["df"] > 1}
    assert {name for name, *_ in data["terms"].values()} == common
    assert [part.split(" terms")[0] for part in data["leftOut"]] == [
        f"{len(terms) - len(common):,} of the {len(terms):,}"
    ]


def test_without_passages_nothing_of_a_document_is_there(report, said, tmp_path):
    assert "no passages" in said("--no-passages", "--field", "desk")
    full, bare = report.read_text("utf-8"), (tmp_path / "report.html").read_text("utf-8")
    starts = [" ".join(row["text"].split()[:3]) for row in documents() if len(row["text"].split()) > 2]
    assert any(start in full for start in starts) and not any(start in bare for start in starts)
    assert "filler 1" in full and "filler 1" not in bare
    data = data_of(tmp_path / "report.html")
    assert (data["sources"], data["examples"], data["texts"]) == (None, {}, None)
    assert not any(row["passages"] for row in data["topics"] + data["themes"])


@pytest.mark.parametrize("options", [{}, {"fields": ["desk"], "documents": True}])
def test_it_keeps_to_its_size_and_says_what_it_left_out(store, report, tmp_path, options):
    written = write_report(store, tmp_path / "small.html", most_bytes=60_000, **options)
    whole, data = data_of(report), data_of(tmp_path / "small.html")
    parts = "map cells codes themes topics terms pyramids spreads examples sources texts"
    assert (
        len(json.dumps([data[part] for part in parts.split()], ensure_ascii=False, separators=(",", ":")).encode())
        <= 60_000
    )
    kept, total = len(data["topics"]), len(whole["topics"])
    assert kept and [topic["id"] for topic in data["topics"]] == [topic["id"] for topic in whole["topics"][:kept]]
    assert all(topic["passages"] for topic in data["topics"])
    assert {dot["id"] for dot in data["map"]["dots"]} == {row["id"] for row in data["topics"] if not row["variant_of"]}
    used = {term for topic in data["topics"] for term in topic["terms"]}
    used |= {both // 10 for pyramid in data["pyramids"].values() for both in pyramid}
    assert set(map(str, used)) <= data["terms"].keys()
    assert written.left_out == data["leftOut"]
    assert any(part.startswith(f"{total - kept:,} of the {total:,} topics") for part in written.left_out)
    assert any(part.startswith("the whole text of") for part in written.left_out) == bool(options)


def test_the_command_says_which_topics_and_passages_it_left_out(report, said, monkeypatch):
    monkeypatch.setattr(subjects, "MOST_TOPICS", 3)
    monkeypatch.setattr(passages, "_MOST_SEARCHED", 1)
    count, note = len(data_of(report)["topics"]), said()
    assert f"{count - 3} of the {count} topics" in note and "the passages of 3 of the 3 topics" in note


@pytest.mark.parametrize(
    ("name", "options", "problem"),
    [
        ("corpus.csv", {}, "ends in .html"),
        ("absent/r.html", {}, "no folder"),
        ("r.html", {"fields": ["dsk"]}, "no field 'dsk'. They have: desk"),
        ("r.html", {"fields": "text"}, "documents=True"),
        ("r.html", {"fields": "ID", "passages": False}, "keeps ids and titles out"),
        ("r.html", {"where": "desk=moon"}, "No document has 'moon'"),
        ("r.html", {"where": "id=blank 1", "fields": "desk"}, "all blank"),
        ("r.html", {"documents": True, "passages": False}, "one or the other"),
        ("r.html", {"title": "long " * 100}, "at most 300"),
        ("r.html", {"fields": ["desk", "score", "words"], "most_bytes": 9000}, "too many for one page"),
    ],
)
def test_a_mistake_is_refused_and_nothing_is_overwritten(store, tmp_path, name, options, problem):
    (tmp_path / "corpus.csv").write_text("mine")
    with pytest.raises(InputError, match=problem):
        write_report(store, tmp_path / name, **options)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
