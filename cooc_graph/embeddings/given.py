"""Check the vectors that a user brings: an array, or a field of the documents."""

from typing import Any

import numpy as np
import polars as pl

from cooc_graph.corpus.documents import Documents
from cooc_graph.errors import InputError, option

MOST_DIMENSIONS = 4096  # The most that Neo4j's vector index takes.


def from_array(given: Any, documents: Documents) -> np.ndarray:
    """`given` is whatever NumPy reads as a matrix, with a row for each of the `documents`."""
    expected = f"{option('embeddings')} must be True, a model's name or folder, or a row of numbers for each document"
    try:
        vectors = np.asarray(given.to_list() if hasattr(given, "to_list") else given)
        vectors = vectors if vectors.dtype == np.float32 else vectors.astype(float, casting="same_kind")
    except (TypeError, ValueError) as error:
        raise InputError(
            f"{expected}. This {type(given).__name__} has rows of different lengths, or something that is no number."
        ) from error
    if vectors.ndim != 2 or len(vectors) != len(documents):
        raise InputError(f"{expected}. There are {len(documents):,} documents, and its shape is {vectors.shape}.")
    return _checked(vectors, documents, "the array")


def from_field(documents: Documents) -> np.ndarray:
    """The vectors that were read with the `documents`. A blank need not have one."""
    assert documents.vectors is not None
    place, lengths = f"the field {documents.vectors.name!r}", documents.vectors.list.len().fill_null(0).to_numpy()
    width = int(np.bincount(lengths[lengths > 0], minlength=1).argmax())
    if len(odd := np.flatnonzero((lengths != width) & (lengths > 0) & documents.are_written())):
        raise InputError(
            f"In {place}, {_first_of(odd, documents)} has {lengths[odd[0]]:,} numbers, and most have {width:,}. "
            "Give vectors from one model, with no gaps."
        )
    vectors, whole = np.zeros((len(documents), width)), lengths == width
    if width:
        vectors[whole] = documents.vectors.filter(whole).cast(pl.Array(pl.Float64, width)).to_numpy()
    return _checked(vectors, documents, place)


def _checked(vectors: np.ndarray, documents: Documents, place: str) -> np.ndarray:
    written = documents.are_written()
    faults = {"a gap, or something that is no number": ~np.isfinite(vectors).all(axis=1)}
    faults["no vector, or one of zeros"] = ~vectors.any(axis=1)
    for fault, marked in faults.items():
        if len(rows := np.flatnonzero(marked & written)):
            raise InputError(
                f"In {place}, {_first_of(rows, documents)} has {fault}. "
                "Give a whole vector for every document that has text, or leave the document out."
            )
    if written.any() and not 2 <= vectors.shape[1] <= MOST_DIMENSIONS:
        raise InputError(
            f"In {place}, vectors have a length of {vectors.shape[1]:,}. Give some of 2 to {MOST_DIMENSIONS:,} numbers."
        )
    return np.where(written[:, None], vectors, 0)


def _first_of(rows: np.ndarray, documents: Documents) -> str:
    others = f" (like {len(rows) - 1:,} more)" if len(rows) > 1 else ""
    return f"the document {documents.frame['id'][int(rows[0])]!r}{others}"
