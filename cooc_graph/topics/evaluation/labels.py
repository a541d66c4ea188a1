"""From the labels that users have, which may be lists, missing or rare, to classes that can be learnt."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from cooc_graph.errors import InputError
from cooc_graph.progress import note

FEWEST_DOCUMENTS = 5
MOST_DOCUMENTS = 20_000
MOST_CLASSES = 30
_MISSING = {"None", "nan", "<NA>", "NaT"}


class Classes(NamedTuple):
    """`members` has a row for each of the documents numbered `documents`, and a column for each of `names`."""

    documents: np.ndarray
    names: list[str]
    members: np.ndarray


def label_lists(labels: Iterable[Any]) -> list[list[str]]:
    """Each document's labels as strings. None, NaN and blank text are no label.

    >>> label_lists(["oil", ["gold", "oil", "gold"], None, " ", 7])
    [['oil'], ['gold', 'oil'], [], [], ['7']]
    """
    listed = (value if isinstance(value, Iterable) and not isinstance(value, str) else [value] for value in labels)
    return [list(dict.fromkeys(filter(None, map(_name, row)))) for row in listed]


def _name(label: Any) -> str:
    if isinstance(label, str):
        return label.strip()
    return "" if str(label) in _MISSING else str(label)


def classes_of(labels: Iterable[Any], seed: int = 0) -> Classes:
    """The commonest labels of the labelled documents, or of a sample if they are many. Notes say what was left out."""
    lists = label_lists(labels)
    documents = np.flatnonzero([bool(row) for row in lists])
    if not len(documents):
        raise InputError("No document has a label. Name a field that has one.")
    if len(documents) < len(lists):
        note(
            f"Classification leaves out the documents with no label: {len(lists) - len(documents):,} of {len(lists):,}."
        )
    if len(documents) > MOST_DOCUMENTS:
        note(f"Classification uses a random {MOST_DOCUMENTS:,} of the {len(documents):,} labelled documents.")
        documents = np.sort(np.random.default_rng(seed).choice(documents, MOST_DOCUMENTS, replace=False))

    rows = [lists[document] for document in documents]
    counts = Counter(label for row in rows for label in row).most_common()
    names = [name for name, count in counts if min(count, len(rows) - count) >= FEWEST_DOCUMENTS][:MOST_CLASSES]
    rule = f"{FEWEST_DOCUMENTS} documents that have it and {FEWEST_DOCUMENTS} that do not"
    if not names:
        name, count = counts[0]
        raise InputError(
            f"No label can be learnt: one needs {rule}, and the commonest, {name[:40]!r}, is on {count:,} of "
            f"{len(rows):,}. Name a field that sorts the documents into a few groups."
        )
    if len(names) < len(counts):
        note(
            f"Classification learns {len(names)} of the {len(counts):,} labels: "
            f"at most the {MOST_CLASSES} commonest, each with {rule}."
        )
    return Classes(documents, names, np.array([[name in row for name in names] for row in rows]))
