"""Themes, their phrases, and the path of a document or topic down the tree."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

ROOT = ""


class Phrase(NamedTuple):
    """`frequency` is the phrase's topical frequency: the part of its documents that the theme accounts for."""

    name: str
    score: float
    frequency: float


@dataclass(frozen=True)
class Theme:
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

    `themes` has places in the list of themes, and -1 below a theme that has no children. A score is the theme's share
    among its siblings, times the score above it.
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


def level_of(id: str) -> int:
    return id.count(".") + 1 if id else 0


def parent_of(id: str) -> str:
    return id.rpartition(".")[0]


def child_of(id: str, place: int) -> str:
    return f"{id}.{place + 1}".lstrip(".")


def children_of(id: str, ids: Sequence[str]) -> np.ndarray:
    """The places in `ids` of a theme's children."""
    return np.flatnonzero([parent_of(other) == id for other in ids])


def descend(ids: Sequence[str], count: int, shares: Callable[[str, np.ndarray], np.ndarray]) -> Placements:
    """Take `count` rows down the tree, to the best child by `shares(parent, rows)`. Parents come first in `ids`."""
    paths = Placements.nowhere(count, ids)
    parents = {parent_of(id) for id in ids}
    for place, parent in enumerate([ROOT, *ids], -1):
        if parent in parents:
            level = level_of(parent)
            rows = np.flatnonzero(paths.themes[:, level - 1] == place) if level else np.arange(count)
            found = shares(parent, rows)
            paths.themes[rows, level] = children_of(parent, ids)[found.argmax(axis=1)]
            paths.scores[rows, level] = found.max(axis=1) * (paths.scores[rows, level - 1] if level else 1)
    return paths._replace(scores=paths.scores.round(6))
