"""Which new topics or themes are like the one that an edit was made for."""

from collections.abc import Container, Mapping
from typing import NamedTuple, TypeVar

import numpy as np
from scipy import sparse

from cooc_graph.store.edits import Edit
from cooc_graph.themes.tree import Theme
from cooc_graph.topics.topic import Topic

Key = TypeVar("Key", int, str)
Fits = dict[str, float]
"""The ids of the new topics or themes that an edit fits, and how well."""

_MOST = 0.5
_HALF_OF_EACH = 1 / 3  # The likeness of two groups of one size that share half of their documents.
_SOME = 0.2
_NEARLY_ALL = 2 / 3


class Overlap(NamedTuple):
    """For each new topic or theme, the documents that it shares with an edit's: as a share of those that are in either,
    and as a share of its own."""

    likeness: np.ndarray
    inside: np.ndarray


class Membership:
    """Which documents the new topics or themes have: `members` has a row for each of the rising `positions`."""

    def __init__(self, positions: np.ndarray, members: sparse.csr_array) -> None:
        self._positions, self._members = positions, members
        self._sizes: dict[int, np.ndarray] = {}

    def overlap(self, edit: Edit) -> Overlap:
        """Only the documents count that were there when the edit was last in place, and are there still."""
        known = int(np.searchsorted(self._positions, edit.next_position))
        if known not in self._sizes:
            self._sizes[known] = self._members[:known].sum(axis=0)
        rows = np.flatnonzero(np.isin(self._positions, edit.positions))
        both, sizes = self._members[rows].sum(axis=0), self._sizes[known]
        return Overlap(both / np.maximum(len(rows) + sizes - both, 1), both / np.maximum(sizes, 1))

    def has_none_of(self, edit: Edit) -> bool:
        return not np.isin(edit.positions, self._positions).any()


def fitting_topics(edit: Edit, topics: list[Topic], membership: Membership) -> Fits:
    """Those with most of the same documents, or with most of the same terms and some of the documents, if any remain.

    A main topic fits better than any variation, which lists would not show.
    """
    likeness, terms = membership.overlap(edit).likeness, set(edit.terms)
    fits = {}
    for place in range(len(topics)) if membership.has_none_of(edit) else np.flatnonzero(likeness > _SOME):
        topic = topics[place]
        shared = len(terms.intersection(topic.terms)) / min(len(terms), topic.size)
        if max(likeness[place], shared) > _MOST:
            fits[topic.id] = (likeness[place] + shared) / 2 + (topic.variant_of is None)
    return fits


def fitting_themes(edit: Edit, themes: list[Theme], membership: Membership, taken: Container[str]) -> Fits:
    """The theme with most of the same documents. For hiding, also the pieces that such a theme fell into.

    The themes of short texts shift much as a corpus grows, so fewer documents will do, unless the theme is `taken` as
    the successor of another.
    """
    likeness, inside = membership.overlap(edit)
    needed = [_MOST if theme.id in taken else _HALF_OF_EACH for theme in themes]
    fits = {themes[place].id: likeness[place] for place in np.flatnonzero(likeness > needed)}
    if edit.name is not None:
        return fits
    best = max(fits, key=fits.__getitem__, default="")
    return {
        theme.id: likeness[place]
        for place, theme in enumerate(themes)
        if theme.id == best or (inside[place] > _NEARLY_ALL and not best.startswith(f"{theme.id}."))
    }


def best_pairs(fits: Mapping[Key, Fits]) -> dict[Key, str]:
    """An id for each key that can have one to itself. The pairs that fit best go first."""
    pairs: dict[Key, str] = {}
    candidates = [(-fit, key, id) for key in fits for id, fit in fits[key].items()]
    for _, key, id in sorted(candidates):
        if id not in pairs.values():
            pairs.setdefault(key, id)
    return pairs
