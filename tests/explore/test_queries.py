"""Each file of the library, against the planted corpus and against plain Python."""

import re
from collections import Counter
from datetime import date
from pathlib import Path

import pytest

from cooc_graph import jobs
from cooc_graph.explore import browser, library
from cooc_graph.explore.library import ALL, ask
from tests.explore.planted import LATE, SUBJECTS, documents

DOCUMENTS = {document["id"]: document for document in documents()}


def column(rows, name):
    return [row[name] for row in rows]


def test_every_query_has_a_test():
    tests = "".join(file.read_text(encoding="utf-8") for file in Path(__file__).parents[1].glob("*/test_*.py"))
    assert set(re.findall(r'ask\([\w.]*store, "(\w+)"', tests)) >= set(library.names()) - {"themes_with_phrase"}


@pytest.mark.parametrize("name", library.names())
def test_a_header_declares_the_parameters_that_its_query_uses(name):
    query = library.query(name)
    body = re.sub(r"//.*", "", query.cypher)
    assert query.purpose.endswith(".")
    assert set(re.findall(r"\$(\w+)", body)) == set(query.parameters)
    assert re.findall(r"[{ ](\w+): ", "".join(re.findall(r":param \{.*", query.cypher))) == list(query.parameters)


def test_every_favorite_runs_as_it_is(store):
    scripts = browser.favorites(store)
    assert list(scripts) == library.names()
    empty = {name for name, script in scripts.items() if not store.read(script) and not re.search("themes|code", name)}
    # No document here is in a theme, or has a vector.
    assert empty <= {"related_topics", "variations", "crosstab", "similar_meaning", "edits"}


def test_terms(store):
    assert ask(store, "terms", limit=1)[0]["term"] == "bank"
    assert set(column(ask(store, "terms", containing="Drive"), "term")) == {"drive", "hard drive"}


def test_neighbors_go_both_ways(store, edges):
    rows = ask(store, "neighbors", term="otter", limit=ALL)
    assert set(column(rows, "term")) == {term for pair in edges if "otter" in pair for term in pair} - {"otter"}
    assert set(column(rows[:5], "term")) == set(SUBJECTS["river"]) - {"otter"}
    for row in rows:
        assert row["weight"] == edges.get(("otter", row["term"]), {}).get("weight")
        assert row["reverse_weight"] == edges.get((row["term"], "otter"), {}).get("weight")


def test_pyramid(store):
    rows = ask(store, "pyramid", term="otter")
    assert sorted(column(rows, "term")) == sorted(column(ask(store, "neighbors", term="otter", limit=40), "term"))
    assert column(rows, "tier") == sorted(max(t for t in (1, 3, 10, 30, 100, 300) if t <= r["df"]) for r in rows)[::-1]
    assert rows[0]["term"] == "bank"


def test_neighborhood(store):
    [row] = ask(store, "neighborhood", term="otter", limit=3)
    assert [paths[0][-1]["name"] for paths in row["neighbors"]] == column(
        ask(store, "neighbors", term="otter", limit=3), "term"
    )
    assert [path[-1]["id"] for path in row["topics"]] == column(ask(store, "term_topics", term="otter", limit=5), "id")


def test_path(store):
    assert column(ask(store, "path", source="otter", target="mortgage"), "term") == ["otter", "bank", "mortgage"]
    assert "staged" not in column(ask(store, "path", source="otter", target="halley"), "term")
    assert ask(store, "path", source="otter", target="otter") == []


def test_term_documents(store):
    ids = column(ask(store, "term_documents", term="otter", limit=ALL), "id")
    assert ids == [id for id, document in DOCUMENTS.items() if "otter" in document["text"]]


def test_topics(store, topics):
    assert [(r["id"], r["terms"]) for r in ask(store, "topics", limit=4)] == [(t["id"], t["terms"]) for t in topics[:4]]


def test_term_topics(store, topics):
    assert column(ask(store, "term_topics", term="bank"), "id") == [t["id"] for t in topics if "bank" in t["terms"]]


def test_senses_put_a_new_meaning_before_a_second_topic_of_the_same(store):
    store.write("""
        UNWIND [['coin', 'vault', 'teller'], ['coin', 'vault', 'cheque'], ['cashier', 'safe', 'till'],
          ['reed', 'heron', 'weir']] AS names
        WITH collect(names) AS all UNWIND range(0, 3) AS i
        CREATE (topic:Topic:Trial {id: 'trial' + i, rank: 1000 + i, size: 4, density: 1.0, documents: 40 - 10 * i})
        WITH topic, all[i] + 'branch' AS names UNWIND names AS name
        MERGE (term:Term:Trial {name: name}) CREATE (topic)-[:HAS_TERM {weight: 0.25}]->(term)""")
    store.write("""
        MATCH (a:Trial), (b:Trial) WHERE a.name IN ['cashier', 'safe', 'till'] AND b.name = 'vault'
        CREATE (a)-[:CO_OCCURS]->(b)""")
    try:
        assert column(ask(store, "senses", term="branch"), "id") == ["trial0", "trial3", "trial1", "trial2"]
    finally:
        store.write("MATCH (n:Trial) DETACH DELETE n")


def test_senses_include_phrases(store, about):
    assert set(column(ask(store, "senses", term="drive", limit=2), "id")) == {about["cars"]["id"], about["disks"]["id"]}
    assert all("drive" in row["terms"] for row in ask(store, "senses", term="drive", phrases=False))


def test_shared_topics(store, topics, about):
    expected = [topic["id"] for topic in topics if {"bank", "deposit"} <= set(topic["terms"])]
    assert column(ask(store, "shared_topics", terms=["bank", "deposit"]), "id") == expected != []
    assert about["disks"]["id"] in column(ask(store, "shared_topics", terms=["drive", "scsi"]), "id")
    assert ask(store, "shared_topics", terms=["drive", "scsi"], phrases=False) == []


def test_topic(store, about):
    rows = ask(store, "topic", topic=about["cars"]["id"])
    assert column(rows, "term") == about["cars"]["terms"]
    [stored] = [topic for topic in jobs.read_topics(store) if topic.id == about["cars"]["id"]]
    assert tuple(column(rows, "weight")) == stored.weights
    assert ["engine", "engines"] in column(rows, "forms")


def test_topic_graph(store, about, edges):
    terms = set(about["cars"]["terms"])
    [row] = ask(store, "topic_graph", topic=about["cars"]["id"], limit=2)
    assert {path[-1]["name"] for path in row["terms"]} == terms
    assert {(path[0]["name"], path[-1]["name"]) for path in row["links"]} == {p for p in edges if set(p) <= terms}
    assert len(row["documents"]) == 2


def test_topic_documents_are_not_led_by_long_ones_or_copies(store, about):
    rows = ask(store, "topic_documents", topic=about["river"]["id"], limit=ALL)
    assert {row["id"]: row["score"] for row in rows} == about["river"]["tags"]
    assert {"long", "copy 1"} <= about["river"]["tags"].keys()
    assert {"long", "copy 1", "copy 2", "copy 3"}.isdisjoint(column(rows[:20], "id"))


def test_related_topics(store, topics, about):
    lending = about["lending"]
    shared = {t["id"]: len(t["tags"].keys() & lending["tags"].keys()) for t in topics if t is not lending}
    rows = ask(store, "related_topics", topic=lending["id"], limit=ALL)
    assert {row["id"]: row["shared"] for row in rows} == {id: count for id, count in shared.items() if count} != {}


@pytest.mark.parametrize(
    ("period", "name"),
    [
        ("day", lambda day: day),
        ("month", lambda day: day[:7]),
        ("auto", lambda day: day[:7]),
        ("quarter", lambda day: f"{day[:4]}-Q{(int(day[5:7]) + 2) // 3}"),
        ("year", lambda day: day[:4]),
        ("decade", lambda day: "2020s"),
    ],
)
def test_topic_trend(store, about, period, name):
    periods = {id: name(document["date"]) for id, document in DOCUMENTS.items() if "date" in document}
    tagged = Counter(periods.get(id) for id in about["comets"]["tags"])
    assert ask(store, "topic_trend", topic=about["comets"]["id"], period=period) == [
        {"period": key, "documents": tagged[key], "total": total, "share": tagged[key] / total}
        for key, total in Counter(periods.values()).items()
    ]


def test_rising_topics(store, about):
    assert ask(store, "rising_topics")[0]["id"] == about["comets"]["id"]
    first = ask(store, "rising_topics", since=LATE.isoformat())[0]
    after = sum("date" in DOCUMENTS[id] for id in about["comets"]["tags"])
    late = sum(date.fromisoformat(d["date"]) >= LATE for d in DOCUMENTS.values() if "date" in d)
    assert (first["before"], first["after"], first["share_after"]) == (0, after, after / late)
    assert ask(store, "rising_topics", since="1990-01-01") == []


@pytest.mark.parametrize("field", ["desk", "shelves"])
def test_typical_topics(store, about, field):
    first = ask(store, "typical_topics", field=field, value="Cars")[0]
    cars = {id for id, document in DOCUMENTS.items() if document["desk"] == "cars"}
    share = len(cars & about["cars"]["tags"].keys()) / len(cars)
    assert (first["id"], first["share"]) == (about["cars"]["id"], share)
    assert first["lift"] == pytest.approx(share / (len(about["cars"]["tags"]) / len(DOCUMENTS)))


def test_typical_topics_of_a_number(store):
    assert ask(store, "typical_topics", field="score", value="3") == ask(
        store, "typical_topics", field="score", value=3
    )
    assert ask(store, "typical_topics", field="score", value="3.0")


def test_topic_by_field(store, about):
    rows = ask(store, "topic_by_field", topic=about["river"]["id"], field="desk")
    assert {r["value"]: r["documents"] for r in rows} == Counter(DOCUMENTS[id]["desk"] for id in about["river"]["tags"])
    assert rows[0]["total"] == sum(document["desk"] == "river" for document in DOCUMENTS.values())


def test_document_topics(store, topics):
    rows = ask(store, "document_topics", document="007")
    assert (
        {r["id"]: r["score"] for r in rows} == {t["id"]: t["tags"]["007"] for t in topics if "007" in t["tags"]} != {}
    )


def test_similar_documents(store):
    rows = ask(store, "similar_documents", document="copy 0", limit=6)
    assert column(rows[:3], "id") == ["copy 1", "copy 2", "copy 3"]
    assert rows[0]["similarity"] == pytest.approx(1)
    assert rows[3]["similarity"] < 0.5
    assert all(term in DOCUMENTS[row["id"]]["text"] for row in rows for term in row["shared"])


def test_theme_documents(store, about):
    rows = ask(store, "theme_documents", theme="1.10", limit=1, documents=4)
    assert column(rows, "topic") == [about["comets"]["id"]] * 4
    assert column(rows, "score") == sorted(about["comets"]["tags"].values(), reverse=True)[:4]


def test_contents(store):
    assert [(row["id"], row["name"], row["documents"]) for row in ask(store, "contents")] == [
        ("1", "nature", 90),
        (None, "Other", len(DOCUMENTS) - 90),
    ]


def test_variations_leave_the_lists_for_their_main_topic(store, about):
    ids = {"main": about["lending"]["id"], "other": about["savings"]["id"]}
    store.write(
        "MATCH (main:Topic {id: $main}), (other:Topic {id: $other}) CREATE (other)-[:VARIANT_OF]->(main)", **ids
    )
    try:
        assert column(ask(store, "variations", topic=ids["main"]), "id") == [ids["other"]]
        for name, given in ("topics", {}), ("term_topics", {"term": "bank"}), ("senses", {"term": "bank"}):
            mains, everything = (set(column(ask(store, name, all=all, **given), "id")) for all in (False, True))
            assert everything - mains == {ids["other"]}
    finally:
        store.write("MATCH ()-[link:VARIANT_OF]->() DELETE link")


def test_subjects_that_share_two_terms_keep_their_own_documents(about):
    for subject in ("lending", "savings"):
        assert {DOCUMENTS[id]["desk"] for id in about[subject]["tags"]} == {subject, "none"}
