"""Vectors that users bring."""

import json

import numpy as np
import pandas as pd
import polars as pl
import pytest

from cooc_graph import InputError, fit
from cooc_graph.corpus.reading import read_documents
from cooc_graph.embeddings.vectors import embeddings_of

TEXTS = ["A late parcel", "", "A cold soup"]
GIVEN = [[3, 4], None, [0.0, -2.5e-3]]
EXPECTED = np.array([[0.6, 0.8], [0, 0], [0, -1]], np.float32)


def from_field(source, **options):
    documents = read_documents(source, embedding_field="v", **options)
    assert "v" not in documents.frame.columns
    return embeddings_of(documents, None).vectors


def test_a_field_in_any_format(tmp_path):
    rows = [{"answer": text, "v": vector, "n": n} for n, (text, vector) in enumerate(zip(TEXTS, GIVEN, strict=True))]
    (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, rows)))
    arrays = pd.DataFrame(rows).assign(v=[vector and np.array(vector) for vector in GIVEN])
    pd.DataFrame(rows).to_csv(tmp_path / "lists.csv", index=False)
    arrays.to_csv(tmp_path / "arrays.csv", index=False)
    frame = pl.DataFrame({"text": TEXTS, "v": pl.Series(GIVEN, dtype=pl.Array(pl.Float32, 2), strict=False)})
    frame.write_parquet(tmp_path / "a.parquet")
    for source in rows, arrays, frame, *tmp_path.iterdir():
        assert np.array_equal(from_field(source), EXPECTED), source
    assert np.array_equal(from_field(rows, where="n=2"), EXPECTED[2:])


def test_an_array_in_any_form():
    rows = [[3, 4], [np.nan, 1], [0, -2]]  # What a blank has does not matter.
    for given in rows, np.array(rows, np.float16), np.asfortranarray(rows), pd.DataFrame(rows), pd.Series(rows):
        assert np.array_equal(embeddings_of(read_documents(TEXTS), given).vectors, EXPECTED)


@pytest.mark.parametrize(
    ("last", "message"),
    [
        ([1, 2], "'c' has 2 numbers, and most have 3"),
        ([1, None, 3], "'c' has 2 numbers"),
        ("[1, NaN, 3]", "'c' has a gap"),
        ("1,,3", "'c' has a gap"),
        ("[0.1 ... 0.3]", "'c' has a gap"),
        (None, "'c' has no vector"),
        ([0, 0, 0], "'c' has no vector"),
    ],
)
def test_a_bad_field(last, message):
    rows = [{"id": id, "text": "Words", "v": v} for id, v in zip("abc", [[1, 2, 3], [3, 2, 1], last], strict=True)]
    with pytest.raises(InputError, match=message):
        from_field(rows)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (np.ones((2, 4)), r"3 documents, and its shape is \(2, 4\)"),
        (np.ones(3), "its shape"),
        ([[1, 2], [1, 2], [1]], "different lengths"),
        ([["a", "b"]] * 3, "no number"),
        (np.full((3, 2), np.inf), "a gap"),
        (np.ones((3, 1)), "length of 1"),
        (np.ones((3, 5000)), "length of 5,000"),
    ],
)
def test_a_bad_array(given, message):
    with pytest.raises(InputError, match=message):
        fit(TEXTS, embeddings=given)


def test_later_texts_need_vectors_like_the_first():
    model = fit(TEXTS, embeddings=EXPECTED)
    with pytest.raises(InputError, match="need theirs too"):
        model.tag(TEXTS)
    with pytest.raises(InputError, match="have 3 numbers each"):
        model.tag(TEXTS, embeddings=np.ones((3, 3)))
    with pytest.raises(InputError, match="built without vectors"):
        fit(TEXTS).tag(TEXTS, embeddings=EXPECTED)
    with pytest.raises(InputError, match="both give vectors"):
        fit([{"text": "Words", "v": [1, 2]}], embeddings=True, embedding_field="v")
