"""Lists of lists as two flat arrays, the form in which kernels take documents, neighbours and topics."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

if TYPE_CHECKING:
    from scipy.sparse import csr_array


class Ragged(NamedTuple):
    """Row `i` is `values[starts[i] : starts[i + 1]]`. `starts` is int64 and `values` int32."""

    starts: np.ndarray
    values: np.ndarray

    @classmethod
    def from_sizes(cls, sizes: np.ndarray | Sequence[int], values: np.ndarray | Sequence[int]) -> "Ragged":
        starts = np.zeros(len(sizes) + 1, np.int64)
        np.cumsum(np.asarray(sizes, np.int64), out=starts[1:])
        return cls(starts, np.require(values, np.int32, ["C", "W"]))

    @classmethod
    def from_rows(cls, rows: Sequence[Sequence[int]]) -> "Ragged":
        return cls.from_sizes([len(row) for row in rows], [value for row in rows for value in row])

    @classmethod
    def stack(cls, parts: Sequence["Ragged"]) -> "Ragged":
        """The rows of all `parts`, in order."""
        if len(parts) < 2:
            return parts[0] if parts else cls.from_rows([])
        return cls.from_sizes(np.concatenate([p.sizes() for p in parts]), np.concatenate([p.values for p in parts]))

    def height(self) -> int:
        return len(self.starts) - 1

    def sizes(self) -> np.ndarray:
        return np.diff(self.starts)

    def sizes_of(self, rows: np.ndarray) -> np.ndarray:
        return self.starts[1:][rows] - self.starts[:-1][rows]

    def row(self, number: int) -> np.ndarray:
        return self.values[self.starts[number] : self.starts[number + 1]]

    def owners(self) -> np.ndarray:
        """The row number of each value."""
        return np.repeat(np.arange(self.height(), dtype=np.int32), self.sizes())

    def ranks(self) -> np.ndarray:
        """The place of each value in its row."""
        return np.arange(len(self.values)) - np.repeat(self.starts[:-1], self.sizes())

    def span(self, first: int, last: int) -> "Ragged":
        """The rows from `first` up to `last`, without copying values."""
        starts = self.starts[first : last + 1]
        return Ragged(starts - starts[0], self.values[starts[0] : starts[-1]])

    def places(self, rows: np.ndarray) -> np.ndarray:
        """Where the values of `rows` are, in the order of `rows`."""
        sizes = self.sizes_of(rows)
        return np.repeat(self.starts[rows] - np.cumsum(sizes) + sizes, sizes) + np.arange(sizes.sum())

    def take(self, rows: np.ndarray) -> "Ragged":
        return Ragged.from_sizes(self.sizes_of(rows), self.values[self.places(rows)])

    def where(self, keep: np.ndarray) -> "Ragged":
        """The same rows, with only the values for which `keep` is true."""
        return Ragged.from_sizes(self.sums(keep), self.values[keep])

    def sums(self, counts: np.ndarray) -> np.ndarray:
        """For each row, the sum of the `counts` that are beside its values."""
        sums, filled = np.zeros(self.height(), np.int64), self.sizes() > 0
        sums[filled] = np.add.reduceat(counts, self.starts[:-1][filled], dtype=np.int32)
        return sums

    def cut(self, length: int | None) -> "Ragged":
        """The same values, with each row cut into equal parts of about `length`, if there is one."""
        if not length:
            return self
        sizes = self.sizes()
        parts = np.maximum(1, (sizes + length // 2) // length)
        row = np.repeat(np.arange(len(sizes)), parts)
        ends = np.arange(len(row)) + 1 - (np.cumsum(parts) - parts)[row]
        return Ragged(np.append(0, self.starts[row] + sizes[row] * ends // parts[row]), self.values)

    def tally(self, width: int) -> np.ndarray:
        """How often each value below `width` occurs."""
        counts = np.zeros(width, np.int64)
        self.add_tally(counts)
        return counts

    def add_tally(self, counts: np.ndarray) -> None:
        np.add.at(counts, self.values, 1)  # bincount would first copy the values to 64 bits.

    def renumbered(self, numbers: np.ndarray) -> "Ragged":
        """The same rows, with each value replaced by the int32 at that place of `numbers`."""
        return Ragged(self.starts, numbers[self.values])

    def to_sparse(self, width: int, values: np.ndarray | None = None) -> "csr_array":
        """A matrix with `values`, or ones, where a row holds a column's number."""
        from scipy.sparse import csr_array

        values = np.ones(len(self.values), np.float32) if values is None else values
        return csr_array((values, self.values, self.starts), (self.height(), width), copy=True)
