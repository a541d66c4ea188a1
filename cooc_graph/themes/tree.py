"""Themes, their phrases, and the path of a document or topic down the tree."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse

from cooc_graph.topics.editable import Editable

ROOT = ""


class Phrase(NamedTuple):
    """`frequency` is the phrase's topical frequency: the part of its documents that the theme accounts for."""

    name: str
    score: float
    frequency: float


@dataclass(frozen=True)
class Theme(Editable):
    """A node of the hierarchy. Theme "2.3" is the third largest child of the second largest top theme."""

    id: str
    name: str
    documents: int
    phrases: tuple[Phrase, ...]

    @property
    def level(self) -> int:
        return level_of(self.id)

    @property
    def parent(self) -> str | None:
        return parent_of(self.id) or None


class Placements(NamedTuple):
    """Row `i` is the path of document or topic `i`, with a column for each level.

    `themes` has places in the list of themes, and -1 below a theme that has no children, or all the way if the row
    fits no theme. A score is the theme's share among its siblings, times the score above it.
    """

    themes: np.ndarray
    scores: np.ndarray

    @classmethod
    def nowhere(cls, count: int, ids: Sequence[str]) -> "Placements":
        shape = count, max(map(level_of, ids))
        return cls(np.full(shape, -1, np.int32), np.zeros(shape))

    def links(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The row, theme and score of every step."""
        rows, levels = np.nonzero(self.themes >= 0)
        return rows, self.themes[rows, levels], self.scores[rows, levels]

    def members(self, theme_count: int, scored: bool = False) -> sparse.csr_array:
        """A matrix of rows by themes, with a 1 for each step or, if `scored`, its score."""
        rows, themes, scores = self.links()
        return sparse.csr_array(
            (scores if scored else np.ones(len(rows)), (rows, themes)), (len(self.themes), theme_count)
        )


def level_of(id: str) -> int:
    return id.count(".") + 1 if id else 0


def parent_of(id: str) -> str:
    return id.rpartition(".")[0]


def child_of(id: str, place: int) -> str:
    return f"{id}.{place + 1}".lstrip(".")


def children_of(ids: Sequence[str]) -> dict[str, list[int]]:
    """For each theme that has children, and for `ROOT`, their places in `ids`."""
    children: dict[str, list[int]] = {}
    for place, id in enumerate(ids):
        children.setdefault(parent_of(id), []).append(place)
    return children


def descend(
    ids: Sequence[str], count: int, entering: np.ndarray, shares: Callable[[str, np.ndarray], np.ndarray]
) -> Placements:
    """Of `count` rows, take those `entering` down the tree, each time to the best child by `shares(parent, rows)`.

    Parents come first in `ids`.
    """
    paths = Placements.nowhere(count, ids)
    children, reached = children_of(ids), {ROOT: entering}
    for parent in [ROOT, *ids]:
        if parent in children:
            level, rows = level_of(parent), reached[parent]
            found = shares(parent, rows)
            best = found.argmax(axis=1)
            paths.themes[rows, level] = np.array(children[parent])[best]
            paths.scores[rows, level] = found[np.arange(len(rows)), best].astype(float) * (
                paths.scores[rows, level - 1] if level else 1
            )
            reached |= {ids[child]: rows[best == place] for place, child in enumerate(children[parent])}
    return paths._replace(scores=paths.scores.round(6))
