"""The terms of a corpus, and which documents mention them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from cooc_graph.ragged import Ragged
from cooc_graph.shards import Shards


@dataclass(frozen=True)
class Vocabulary:
    """Terms in falling order of `df`, then by name. A term's number is its place here.

    `df` counts the documents that mention each term. `forms` maps the name of each phrase, and of each word that has
    other spellings, to all the spellings that count as it; together with the settings, it is all that is needed to
    find the same terms in new text. `numeric` is the share of each term's uses that lie beside a number, which is high
    for units and table headings.
    """

    names: list[str]
    df: np.ndarray
    forms: Mapping[str, list[str]]
    numeric: np.ndarray

    def __len__(self) -> int:
        return len(self.names)


class Mentions(NamedTuple):
    """Row `d` of `terms` has the distinct terms of document `d`, in any order.

    Beside each, `counts` (int32) says how often it occurs there. Two flags mark the mentions that are no evidence for
    an edge or a topic: `repeated` if the term occurs only in passages copied from earlier text, and `nested` if,
    outside those, it occurs only inside longer phrases.
    """

    terms: Ragged
    counts: np.ndarray
    repeated: np.ndarray
    nested: np.ndarray

    def lengths(self) -> np.ndarray:
        """Each document's number of uses of terms."""
        return np.concatenate([shard.terms.sums(shard.counts) for shard in self.shards()])

    def documents(self) -> np.ndarray:
        """Beside each mention, its document. That is on disk if the mentions are."""
        shards = self.shards()
        return shards.map(_documents, beside=shards.starts[:-1].tolist()).joined()

    def shards(self) -> Shards["Mentions"]:
        return Shards.of_rows(self.terms, self.span)

    def span(self, first: int, last: int) -> "Mentions":
        """The documents from `first` up to `last`, without copying."""
        own = slice(self.terms.starts[first], self.terms.starts[last])
        return Mentions(self.terms.span(first, last), self.counts[own], self.repeated[own], self.nested[own])

    def evidence(self) -> Ragged:
        """Each document's terms, less those that it only repeats or has in phrases."""
        return self.terms.where(~(self.repeated | self.nested))

    def of(self, documents: np.ndarray) -> "Mentions":
        places = self.terms.places(documents)
        return Mentions(self.terms.take(documents), self.counts[places], self.repeated[places], self.nested[places])


def _documents(shard: Mentions, first: int) -> np.ndarray:
    return shard.terms.owners() + first
