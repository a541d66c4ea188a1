"""Whole documents for the page, in compressed batches. A browser can unpack them, and three times as many fit."""

import gzip
from base64 import b64encode
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from cooc_graph.report.catalog import holders
from cooc_graph.report.passages import Quoter
from cooc_graph.report.room import encoded
from cooc_graph.report.subjects import Subject

MOST_CHARACTERS = 30_000_000  # A browser takes about a second to prepare so many for a search.
_CHARACTERS_IN_A_BATCH = 200_000
_CHARACTERS_OF_A_SOURCE = 100


def text_batches(quoter: Quoter, first: Sequence[int], subjects: Sequence[Subject]) -> Iterator[tuple[list[str], str]]:
    """The texts of each batch, and the batch in base 64. After the documents `first`, the others come at random.

    A document is its number, its source, its text, and the places of those of `subjects` that it belongs to.
    """
    catalog = quoter.catalog
    owners = holders([subject.documents for subject in subjects], len(catalog))
    shuffled = np.random.default_rng(0).permutation(len(catalog)).tolist()
    for batch in _batches(list(dict.fromkeys([*first, *shuffled])), catalog.lengths + _CHARACTERS_OF_A_SOURCE):
        rows: list[list[Any]] = [
            [document, quoter.source(document, title), text, owners.row(document).tolist()]
            for document, (title, text) in sorted(catalog.texts(batch).items())
        ]
        yield [row[2] for row in rows], b64encode(gzip.compress(encoded(rows).encode(), 6, mtime=0)).decode()


def _batches(documents: Sequence[int], lengths: np.ndarray) -> Iterator[list[int]]:
    """A document that would bring the whole past MOST_CHARACTERS is passed over."""
    batch: list[int] = []
    size = total = 0
    for document, length in zip(documents, lengths[documents].tolist(), strict=True):
        if total + length > MOST_CHARACTERS:
            continue
        if batch and size + length > _CHARACTERS_IN_A_BATCH:
            yield batch
            batch, size = [], 0
        batch.append(document)
        size, total = size + length, total + length
    if batch:
        yield batch
