"""Stored vectors: written by either route, kept in step with the documents, and searched."""

import re
from pathlib import Path

import numpy as np
import pytest

from cooc_graph import CoocGraphError, InputError, Store, StoreError, jobs
from cooc_graph.embeddings.encoder import Encoder
from cooc_graph.embeddings.source import ENGLISH
from cooc_graph.explore.documents import describe_document
from cooc_graph.explore.library import ask
from cooc_graph.explore.meaning import question_vector, search_by_meaning
from cooc_graph.explore.search import matching
from cooc_graph.store import schema, staging, writer
from cooc_graph.store.census import is_ready
from cooc_graph.store.vectors import read_vectors
from tests.store.planted import records
from tests.store.states import leftovers, snapshot

SENTENCES = {
    "late": "My card has not come.",
    "waiting": "Still waiting for delivery",
    "soup": "Simmer the onions in butter, then add stock.",
    "goal": "He scored twice in the second half.",
    "blank": " ",
}


def with_vectors(documents, seed=0):
    """Fields that a careless writer would take for ours come along."""
    vectors = np.random.default_rng(seed).normal(size=(len(documents), 8))
    vectors = (vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).astype(np.float32)
    more = ({"v": vector.tolist(), "vector": "mine", "embedding": [1.5]} for vector in vectors)
    return [document | fields for document, fields in zip(documents, more, strict=True)], vectors


def ids(documents):
    return [document["id"] for document in documents]


@pytest.fixture
def embedded_texts(monkeypatch):
    """Every text that the real model is given."""
    texts, encode = [], Encoder.encode
    monkeypatch.setattr(Encoder, "encode", lambda self, given: texts.extend(given) or encode(self, given))
    return texts


def test_vectors_and_indexes_are_the_same_by_either_route(store, workspace, documents, monkeypatch):
    documents, vectors = with_vectors(documents)
    monkeypatch.setattr(writer, "WORTH_AN_IMPORT", 0)
    monkeypatch.setattr(staging, "_BYTES_INDEXED_AT_ONCE", 0)
    with Store(workspace) as private:
        for each in store, private:
            jobs.run(each, documents, embedding_field="v", themes=False)
            jobs.remove(each, ["d0"])
            before = each.server and each.server.status().pid
            jobs.mine(each)
            assert not each.server or each.server.status().pid != before  # Our indexes did not rule out the importer.
            each.read("CALL db.awaitIndexes()")
            assert all(is_ready(each, name) for name in schema.BACKGROUND_INDEXES)
            assert np.array_equal(jobs.read_model(each).vectors, vectors[1:])
            assert describe_document(each, "d1")["fields"] == {"year": 1, "vector": "mine", "embedding": [1.5]}
        assert snapshot(store) == snapshot(private)


def test_given_vectors_follow_their_documents(store, documents):
    documents, vectors = with_vectors(documents)
    jobs.run(store, documents, embedding_field="v")
    more, others = with_vectors(records(10, range(8), seed=1, first=155), seed=1)
    before = snapshot(store)
    for keywords, message in [
        ({}, "need theirs too"),
        ({"embeddings": others[:, :4]}, "4 numbers each"),
        ({"embeddings": ENGLISH.model}, "must be like them"),
    ]:
        with pytest.raises(InputError, match=message):
            jobs.append(store, more, **keywords)
    assert snapshot(store) == before
    assert jobs.append(store, more, embedding_field="v")[:3] == (5, 5, 0)
    more[0]["v"], others[0] = others[1].tolist(), others[1]
    assert jobs.append(store, more, embedding_field="v")[:3] == (0, 1, 9)
    assert np.array_equal(read_vectors(store, ids(documents[:155] + more)), np.vstack([vectors[:155], others]))
    store.write("MATCH (d:Document {id: 'd7'}) DETACH DELETE d")
    jobs.mine(store)
    assert store.read("RETURN COUNT { (:CoocGraphEmbedding) } AS n")[0]["n"] == store.corpus()["documents"] == 164
    jobs.run(store, documents, replace=True, themes=False)
    assert read_vectors(store, ["d1"]) is None
    assert not leftovers(store)


def test_the_nearest_are_those_of_numpy(store, documents):
    documents, vectors = with_vectors(documents)
    jobs.load(store, documents, embedding_field="v")
    store.read("CALL db.awaitIndexes()")
    cosines = vectors @ vectors[3]
    order = [f"d{row}" for row in np.argsort(-cosines)]
    found = search_by_meaning(store, vectors[3]).documents
    assert ids(found) == order[:10]
    assert [row["score"] for row in found] == pytest.approx(np.sort(cosines)[::-1][:10], abs=1e-5)
    assert ids(describe_document(store, "d3")["similar"]) == order[1:6]
    assert ids(ask(store, "similar_meaning", document="d3")) == order[1:11]
    in_part = [id for id in order if int(id[1:]) % 5 == 2]
    assert ids(search_by_meaning(store, vectors[3], where="year=2").documents) == in_part[:10]
    store.write("DROP INDEX $name", name=schema.VECTOR_INDEX)
    assert search_by_meaning(store, vectors[3]).documents == found
    with pytest.raises(InputError, match="no model to embed"):
        search_by_meaning(store, "anything")
    with pytest.raises(InputError, match="8 finite numbers"):
        search_by_meaning(store, [1, 2])


def test_a_model_embeds_each_text_once(store, documents, embedded_texts):
    sentences = [{"id": id, "text": text} for id, text in SENTENCES.items()]
    jobs.run(store, documents + sentences[1:])
    with pytest.raises(StoreError, match="mine --embeddings"):
        search_by_meaning(store, "post")
    with pytest.raises(InputError, match="have no vectors"):
        jobs.append(store, sentences, embeddings=True)
    jobs.mine(store, embeddings=ENGLISH.model)
    assert schema.vector_source(store.corpus()) == ENGLISH
    embedded_texts.clear()
    jobs.append(store, [sentence | {"year": 9} for sentence in sentences], embeddings=True)
    jobs.mine(store, embeddings=ENGLISH.model)
    jobs.build_themes(store)
    assert embedded_texts == [SENTENCES["late"]]
    assert read_vectors(store, list(SENTENCES)).any(axis=1).tolist() == [True] * 4 + [False]

    store.read("CALL db.awaitIndexes()")
    assert len(matching(store, "card OR delivery")) == 2
    assert ids(search_by_meaning(store, "a recipe").documents)[0] == "soup"
    assert ids(describe_document(store, "late")["similar"])[0] == "waiting"
    assert describe_document(store, "blank")["similar"] == []
    page = (Path(__file__).parents[2] / "docs" / "search.md").read_text(encoding="utf-8")
    [cypher] = [block for block in re.findall(r"```cypher\n(.*?)```", page, re.DOTALL) if "$vector" in block]
    [best, *_] = store.read(cypher, vector=question_vector(store, documents[0]["text"]))
    assert best["id"] == "d0"
    assert best["topics"] and best["themes"]

    gone = schema.VectorSource(384, "/nowhere/model", "0" * 12, "model.onnx")
    store.write(f"MATCH (c:Corpus) SET c.{schema.VECTOR_SOURCE} = $source", source=gone.to_json())
    before = snapshot(store)
    for job in jobs.tag, jobs.append:
        with pytest.raises(CoocGraphError, match="/nowhere/model"):
            job(store, [{"id": "new", "text": "More"}])
    assert snapshot(store) == before
