"""Topics, and the tags that link documents to them."""

from dataclasses import dataclass
from hashlib import blake2b
from typing import NamedTuple

import numpy as np


def topic_id(terms: tuple[str, ...]) -> str:
    """A short id that depends only on the set of terms. It starts with a letter, so no spreadsheet reads a number."""
    return "t" + blake2b("\n".join(sorted(terms)).encode(), digest_size=6).hexdigest()


@dataclass(frozen=True)
class Topic:
    """A small set of terms that occur together, the most telling first.

    `weights` has each term's share of a tag's score. `density` is the share of pairs of terms that have an edge.
    """

    id: str
    name: str
    rank: int
    score: float
    density: float
    terms: tuple[str, ...]
    weights: tuple[float, ...]

    @property
    def size(self) -> int:
        return len(self.terms)


class Tags(NamedTuple):
    """Tags in order of document, and best first within one. `document` and `topic` are places in their sequences."""

    document: np.ndarray
    topic: np.ndarray
    score: np.ndarray
