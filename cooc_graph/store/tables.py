"""What is to be written, as tables. The offline importer and Bolt both take this one description."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from cooc_graph.parallel import spans_of_size
from cooc_graph.spool.files import release
from cooc_graph.store.schema import CORPUS, DOCUMENT, Kind, Relation

_BYTES_IN_A_VALUE = 30


class Nodes(NamedTuple):
    """A node for each row, and a property for each value that is not null."""

    kind: Kind
    properties: pl.DataFrame

    @property
    def keys(self) -> pl.Series:
        return self.properties[self.kind.key]

    def sizes(self) -> np.ndarray:
        """About how many bytes each row holds."""
        strings = pl.col(pl.String).str.len_bytes().cast(pl.Int64)
        lists = pl.col(pl.List(pl.String)).list.join(" ").str.len_bytes().cast(pl.Int64)
        items = pl.col(pl.List).list.len().cast(pl.Int64) * _BYTES_IN_A_VALUE
        sizes = self.properties.select(pl.sum_horizontal(strings, lists, items)).to_series().to_numpy()
        return sizes + _BYTES_IN_A_VALUE * self.properties.width

    def spans(self, size: int) -> Iterator[slice]:
        """The rows in runs that hold about `size` bytes. Spooled texts leave memory again between runs."""
        for span in spans_of_size(self.sizes(), size):
            yield span
            release()


class Ends(NamedTuple):
    """One end of some relationships: that of row `i` is the node with the key `keys[numbers[i]]`."""

    keys: pl.Series
    numbers: np.ndarray

    @classmethod
    def of(cls, keys: Sequence[str] | pl.Series) -> "Ends":
        """The ends with these keys, one for each row."""
        return cls(pl.Series(keys, dtype=pl.String), np.arange(len(keys)))


class Links(NamedTuple):
    """Relationships. `properties` has an array for each property. A flag is stored only where it is true."""

    relation: Relation
    starts: Ends
    ends: Ends
    properties: Mapping[str, np.ndarray | pl.Series]

    @property
    def height(self) -> int:
        return len(self.starts.numbers)

    def batches(self, start_ids: pl.Series, end_ids: pl.Series, size: int) -> Iterator[pl.DataFrame]:
        """The columns `start`, `end` and the properties, given an id beside each key of either end."""
        for first in range(0, self.height, size):
            rows = slice(first, first + size)
            ends = {
                "start": start_ids.gather(self.starts.numbers[rows]),
                "end": end_ids.gather(self.ends.numbers[rows]),
            }
            batch = pl.DataFrame(ends | {name: values[rows] for name, values in self.properties.items()})
            yield batch.with_columns(pl.when(pl.col(pl.Boolean)).then(pl.col(pl.Boolean)))
            release()


@dataclass(frozen=True)
class Change:
    """A step from one whole corpus to the next.

    The `retired` nodes go with their relationships: for each kind those with the given keys, or with None all. The
    `nodes` come, and one that has a retired node's key takes over what users added to that. Each of the `links` has a
    new node at one end or both. `corpus` has properties to set on the Corpus node, or with None to remove.
    For a kind whose keys are only positions in an order, `successors` has the new key of each retired node that lasts.
    Each row of the `updated` nodes has properties to set on the stored node with its key, or with null to remove.
    """

    nodes: Sequence[Nodes] = ()
    links: Sequence[Links] = ()
    retired: Mapping[Kind, Sequence[str] | None] = field(default_factory=dict)
    corpus: Mapping[str, Any] = field(default_factory=dict)
    successors: Mapping[Kind, Mapping[str, str]] = field(default_factory=dict)
    updated: Sequence[Nodes] = ()

    def __add__(self, other: "Change") -> "Change":
        return Change(
            [*self.nodes, *other.nodes],
            [*self.links, *other.links],
            {**self.retired, **other.retired},
            {**self.corpus, **other.corpus},
            {**self.successors, **other.successors},
            [*self.updated, *other.updated],
        )

    @property
    def wholly_retired(self) -> list[Kind]:
        return [kind for kind, keys in self.retired.items() if keys is None]

    @property
    def starts_afresh(self) -> bool:
        """Whether this is a new corpus, to which nothing of the stored one carries over."""
        return CORPUS in self.retired

    def new_keys(self, kind: Kind) -> pl.Series:
        return pl.concat([pl.Series(dtype=pl.String), *(nodes.keys for nodes in self.nodes if nodes.kind == kind)])

    def successor_keys(self, kind: Kind) -> Mapping[str, str]:
        """The key of the new node that takes over from a retired one, by the retired node's key."""
        if self.starts_afresh:
            return {}
        return self.successors[kind] if kind in self.successors else {key: key for key in self.new_keys(kind)}

    def corpus_properties(self, before: Mapping[str, Any]) -> dict[str, Any]:
        """`corpus`, with the counts of nodes and the list of our properties brought up to date from `before`.

        An empty list is left out, as the importer would leave it.
        """
        tallies = {}
        for kind in {*self.retired, *(nodes.kind for nodes in self.nodes)} - {CORPUS}:
            retired = self.retired.get(kind, ())
            kept = 0 if retired is None else before.get(kind.tally, 0) - len(retired)
            tallies[kind.tally] = kept + len(self.new_keys(kind))
        own = {f"{CORPUS.label}.{name}" for name in (*self.corpus, *tallies, "ownProperties")}
        alike = [
            nodes for nodes in (*self.nodes, *self.updated) if nodes.kind != DOCUMENT
        ]  # Each document lists its own.
        own |= {f"{nodes.kind.label}.{name}" for nodes in alike for name in nodes.properties.columns}
        own |= {f"{links.relation.type}.{name}" for links in self.links for name in links.properties}
        values = {name: None if value == [] else value for name, value in self.corpus.items()}
        return {**values, **tallies, "ownProperties": sorted(own.union(before.get("ownProperties", ())))}


def looked_up(keys: pl.Series, known: pl.Series, values: pl.Series) -> pl.Series:
    """For each of `keys`, the value beside it in `known`, or null."""
    table = pl.DataFrame({"key": known, "value": values})
    return keys.to_frame("key").join(table, on="key", how="left", maintain_order="left")["value"]
