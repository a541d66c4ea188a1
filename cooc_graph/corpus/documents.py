"""A corpus as a table."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from cooc_graph.corpus.columns import by_slices

OWN_COLUMNS = ("id", "name", "text", "date")


@dataclass(frozen=True)
class Documents:
    """One row a document, in the order read. The text stays in Arrow memory, never in Python strings.

    `frame` starts with `id` (unique strings), `name` (the title, or the text's first words), `text` (never null) and
    `date` (a date, or null). The user's other fields follow, each a String, Int64, Float64, Boolean, Date or naive
    Datetime column, or a list of one of the first four with no null inside.

    `vectors` has the embedding field under its own name, if one was asked for: lists of numbers, not yet checked.
    """

    name: str
    frame: pl.DataFrame
    vectors: pl.Series | None = None

    def __len__(self) -> int:
        return self.frame.height

    @property
    def texts(self) -> pl.Series:
        return self.frame["text"]

    def are_written(self) -> np.ndarray:
        """For each document, whether it has more than white space."""
        return by_slices(lambda texts: texts.str.contains(r"\S"), self.texts).to_numpy()

    def among(self, kept: np.ndarray | pl.Series) -> "Documents":
        """The documents that are marked as `kept`."""
        return Documents(
            self.name, self.frame.filter(kept), None if self.vectors is None else self.vectors.filter(kept)
        )

    def blanks_and_repeats(self) -> tuple[int, int]:
        """How many texts have nothing but white space, and how many of the others are the same as an earlier one."""
        written = by_slices(pl.Series.hash, self.texts).filter(self.are_written())
        return len(self) - len(written), len(written) - written.n_unique()
