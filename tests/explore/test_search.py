"""`search`, `concordance` and `document`, against a plain scan."""

import csv
import io
import json
from collections import Counter
from random import Random

import pytest

from cooc_graph.errors import InputError
from cooc_graph.explore import hits
from cooc_graph.explore import search as searching
from cooc_graph.explore.library import ALL, ask
from cooc_graph.explore.search import matching, search
from cooc_graph.search import parse
from cooc_graph.store import census
from cooc_graph.store.census import is_ready
from cooc_graph.store.schema import TEXT_INDEX
from cooc_graph.store.statements import statement
from tests.explore.planted import documents
from tests.search.plain_scan import generated_query, generated_texts, scan, typed

DOCUMENTS = documents()
TEXTS = [document["text"] for document in DOCUMENTS]
QUERIES = [([["bank"], ["ott*", "loan"]], ["mud"]), ([["hard drive", "cafe"]], []), ([["halley s comet"]], [])]


def ids_of(required, excluded=(), desk=None):
    found = zip(DOCUMENTS, scan(TEXTS, required, excluded), strict=True)
    return [document["id"] for document, matches in found if matches and desk in (None, document["desk"])]


@pytest.fixture
def indexed(store):
    store.read("CALL db.awaitIndexes()")
    assert is_ready(store, TEXT_INDEX)
    return store


@pytest.fixture
def awkward(indexed):
    """Texts in many scripts, with words run together, stored beside the planted corpus from position 10,000 on."""
    texts = [*generated_texts(Random(1), 300), "x" * 255 + "israel", "a." * 126 + "europe", "the " + "ไทย" * 200]
    indexed.write(
        "UNWIND range(0, size($texts) - 1) AS n CREATE (:Document {id: 'x' + n, position: 10000 + n, text: $texts[n]})",
        texts=texts,
    )
    yield texts
    indexed.write("MATCH (d:Document) WHERE d.position >= 10000 DELETE d")


def test_the_index_gives_the_hits_of_a_plain_scan(store, awkward):
    random, read = Random(2), 0
    queries = [generated_query(random) for _ in range(40)] + [([[word]], []) for word in ("israel", "europe", "ope")]
    for query in queries:
        found = hits._by_index(store, parse(typed(*query)), None)
        expected = [10000 + place for place, matches in enumerate(scan(awkward, *query)) if matches]
        assert sorted(position for position in found.all if position >= 10000) == expected, query
        read += bool(found.read and found.indexed)
    assert read > 3


def test_the_library_query_gives_the_hits_of_a_plain_scan(store, awkward):
    random = Random(3)
    for query in [generated_query(random) for _ in range(25)]:
        found = {row["id"] for row in ask(store, "search", query=typed(*query), limit=ALL) if row["id"][0] == "x"}
        assert found == {f"x{place}" for place, matches in enumerate(scan(awkward, *query)) if matches}, query


def test_a_search_is_right_with_no_index(indexed, monkeypatch):
    expected = [search(indexed, typed(*query), limit=ALL) for query in QUERIES]
    assert [found.matches for found in expected] == [len(ids_of(*query)) for query in QUERIES]
    indexed.write("DROP INDEX $name", name=TEXT_INDEX)
    try:
        assert [search(indexed, typed(*query), limit=ALL) for query in QUERIES] == expected
        monkeypatch.setattr(census, "is_ready", lambda store, index: True)  # As if it went just after the look.
        assert search(indexed, typed(*QUERIES[0]), limit=ALL) == expected[0]
    finally:
        indexed.write(statement("schema/background/document_text"))


@pytest.mark.parametrize("query", ["text:otter", "otter~ {", "/otter/", "otter') DETACH DELETE n //", "\\otter^2 &&"])
def test_no_other_syntax_means_anything(indexed, query):
    words = "".join(character if character.isalnum() else " " for character in query).split()
    assert len(matching(indexed, query)) == len(ids_of([[" ".join(words)]]))


@pytest.mark.parametrize("desk", [None, "river"])
@pytest.mark.parametrize("sampled", [False, True])
def test_topics_are_counted_among_the_hits(indexed, topics, desk, sampled, monkeypatch):
    if sampled:
        monkeypatch.setattr(searching, "_MOST_TO_COUNT", 20)
        monkeypatch.setattr(searching, "_SAMPLE", 20)
    ids, part = set(ids_of([["otter"]], desk=desk)), {d["id"] for d in DOCUMENTS if desk in (None, d["desk"])}
    found = search(indexed, "otter", where=desk and f"desk={desk}")
    tags = {topic["id"]: topic["tags"].keys() for topic in topics}
    assert found.matches == len(ids) > 40
    assert found.topics[0]["matches"] == max(len(ids & tagged) for tagged in tags.values())
    for row in found.topics:
        assert (row["matches"], row["documents"]) == (len(ids & tags[row["id"]]), len(part & tags[row["id"]]))
    if not desk:
        [best] = ask(indexed, "search", query="otter", of="topics", limit=1)
        assert (best["id"], best["matches"]) == (found.topics[0]["id"], found.topics[0]["matches"])


def test_search_in_every_format(indexed, command, rows, tmp_path):
    query, expected = typed(*QUERIES[0]), ids_of(*QUERIES[0])
    found = rows("search", query, "--limit", 0)
    assert sorted(row["id"] for row in found) == sorted(expected)
    assert [row["score"] for row in found] == sorted((row["score"] for row in found), reverse=True)
    marked = {row["passage"][start:end] for row in found for start, end in row["highlights"]}
    assert marked == {"bank", "otter", "loan"}
    as_csv = command("search", query, "--format", "csv", "--limit", 3)
    assert [row["id"] for row in csv.DictReader(io.StringIO(as_csv.stdout))] == [row["id"] for row in found[:3]]
    assert f"{len(expected)} documents match" in as_csv.stderr
    page = command("search", "bank", "ott*", "OR", "loan", "NOT", "mud").stdout
    assert page.startswith(f"{len(expected)} documents match bank ott* OR loan NOT mud\n")
    assert "**bank**" in page
    assert rows("search", query, "--of", "topics")[0]["id"] in page
    command("export", "documents", tmp_path / "found.jsonl", "--search", query, "--where", "desk=river")
    exported = [json.loads(line)["id"] for line in (tmp_path / "found.jsonl").read_text().splitlines()]
    assert exported == ids_of(*QUERIES[0], desk="river")


def test_a_search_that_finds_nothing(command):
    result = command("search", "otter or comet")
    assert result.stdout == "0 documents match otter or comet\n"
    assert "The operator is written OR" in result.stderr


def test_concordance_takes_searches(rows):
    def lines(*args):
        return rows("concordance", *args, "--limit", 0, "--per-document", 1)

    assert [row["document"] for row in lines("ott* NOT mud")] == ids_of([["ott*"]], ["mud"])
    assert [row["document"] for row in lines("otter", "--where", "desk=odd")] == ids_of([["otter"]], desk="odd")
    assert [(row["match"], row["right"][:5]) for row in lines("and three")] == [("and three", " Engi")]
    assert Counter(row["match"] for row in lines('"engines"')) == {"Engines": 1}
    assert {row["match"] for row in lines("engines")} == {"Engines", "engine"}
    assert {row["match"] for row in lines("c++")} == {"c++"}
    with pytest.raises(InputError, match="only leaves documents out"):
        lines("NOT mud")


def test_a_document(store, command, rows, topics):
    given = next(document for document in DOCUMENTS if document["desk"] == "river")
    [shown] = rows("document", given["id"], "--all")
    assert (shown["text"], shown["date"]) == (given["text"], given["date"])
    assert shown["fields"] == {name: given[name] for name in ("desk", "score", "shelves")}
    tagging = [topic for topic in topics if given["id"] in topic["tags"]]
    assert {topic["id"] for topic in shown["topics"]} == {topic["id"] for topic in tagging} != set()
    terms = {term for topic in tagging for term in topic["terms"]}
    marked = [given["text"][start:end] for start, end in shown["highlights"]]
    assert marked == [word for word in given["text"].replace(",", "").split() if word in terms]
    assert shown["similar"] == ask(store, "similar_documents", document=given["id"], limit=5)
    assert ask(store, "similar_meaning", document=given["id"]) == []
    assert ask(store, "document", document=given["id"])[0]["text"] == given["text"]
    [row] = csv.DictReader(io.StringIO(command("document", given["id"], "--format", "csv").stdout))
    assert (row["text"], row["shelves"]) == (given["text"], "river; all")
    assert f"**{marked[0]}**" in command("document", given["id"]).stdout
    with pytest.raises(InputError, match="no document with the id 'nowhere'"):
        command("document", "nowhere")
    with pytest.raises(InputError, match="Did you mean: copy 3"):
        command("document", "y 3")
    with pytest.raises(InputError, match="not valid text"):
        command("document", "\udcff")


def test_a_document_stays_text(command):
    assert "\x1b" not in command("document", "=1+1").stdout + command("search", "halley's").stdout
    assert command("document", "=1+1", "--format", "csv").stdout.splitlines()[1].startswith("'=1+1")
