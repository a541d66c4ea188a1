"""All that it takes to code a text, with no corpus at hand: a codebook with what it refers to, and what was learnt."""

import json
import os
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np
import polars as pl

from cooc_graph.codes.frozen import FrozenThemes, FrozenTopics
from cooc_graph.codes.learnt import Learnt
from cooc_graph.corpus.documents import Documents
from cooc_graph.embeddings.source import VectorSource
from cooc_graph.errors import InputError
from cooc_graph.files import atomic
from cooc_graph.progress import stage
from cooc_graph.search import parse
from cooc_graph.search.folding import fold

VERSION = 1
"""Of the JSON. A release that adds to it, in a way that an earlier one must not pass over, raises this."""
EXAMPLE = "example"
"""The reason of a link to one of the user's own examples."""
LINK_COLUMNS = pl.Schema({"document": pl.Int64(), "code": pl.Int64(), "score": pl.Float64(), "reason": pl.String()})
Vectors = Callable[[VectorSource], np.ndarray]
"""Gives some documents' vectors, like those from a source."""
_MARK = "cooc-graph codes"
_OPENING = f'{{"{_MARK}":'


@dataclass(frozen=True)
class Code:
    """`themes` has theme ids by the version of their tree. `examples` and `counter_examples` are document ids."""

    name: str
    themes: dict[str, list[str]] = field(default_factory=dict)
    topics: list[str] = field(default_factory=list)
    searches: list[str] = field(default_factory=list)
    examples: list[str] = field(default_factory=list)
    counter_examples: list[str] = field(default_factory=list)


@dataclass(frozen=True, repr=False)
class Rules:
    """The `codes`, and the parts that they draw on. A part that was made with vectors has their `source`."""

    codes: list[Code]
    trees: list[FrozenThemes]
    topics: list[FrozenTopics]
    learnt: Learnt | None

    @property
    def names(self) -> list[str]:
        return [code.name for code in self.codes]

    def decided(self) -> set[str]:
        """The ids of the documents that the user has given as an example or a counter-example."""
        return {id for code in self.codes for id in (*code.examples, *code.counter_examples)}

    def links(self, documents: Documents, vectors: Vectors) -> pl.DataFrame:
        """The codes of `documents`, in their order and the best first, with the `LINK_COLUMNS`.

        `document` and `code` are places in their sequences. Where several rules give a code, the best score counts.
        """
        if not len(documents):
            return pl.DataFrame(schema=LINK_COLUMNS)
        with stage("Coding documents"):
            found = [part.select(*LINK_COLUMNS).cast(LINK_COLUMNS) for part in self._found(documents, cache(vectors))]
        links = pl.concat(found).with_columns(pl.col("score").round(6))
        links = links.join(
            self._listed(documents, "counter_examples"), ["document", "code"], "anti", maintain_order="left"
        )
        return best_first(links).unique(["document", "code"], keep="first", maintain_order=True)

    def _found(self, documents: Documents, vectors: Vectors) -> Iterator[pl.DataFrame]:
        def members(part: FrozenThemes | FrozenTopics | Learnt) -> pl.DataFrame:
            return part.members(documents, vectors(part.source) if part.source else None)

        yield self._listed(documents, "examples").with_columns(score=1, reason=pl.lit(EXAMPLE))
        yield from self._searched(documents)
        for tree in self.trees:
            wanted = _pairs([code.themes.get(tree.version, []) for code in self.codes])
            yield members(tree).join(wanted, on="id", maintain_order="left")
        for topics in self.topics:
            wanted = _pairs([code.topics for code in self.codes])
            yield members(topics).join(wanted, on="id", maintain_order="left")
        if self.learnt:
            yield members(self.learnt)

    def _listed(self, documents: Documents, kind: str) -> pl.DataFrame:
        rows = documents.frame.select("id", document=pl.int_range(pl.len()))
        return rows.join(_pairs([getattr(code, kind) for code in self.codes]), on="id")

    def _searched(self, documents: Documents) -> Iterator[pl.DataFrame]:
        searches = [(number, typed, parse(typed)) for number, code in enumerate(self.codes) for typed in code.searches]
        hits: list[list[int]] = [[] for _ in searches]
        for row in np.flatnonzero(documents.are_written()).tolist() if searches else ():
            folded = fold(documents.texts[row])
            for found, (_, _, query) in zip(hits, searches, strict=True):
                if query.matches_folded(folded):
                    found.append(row)
        for found, (number, typed, _) in zip(hits, searches, strict=True):
            yield pl.DataFrame({"document": found}).with_columns(
                code=number, score=1, reason=pl.lit(f"search: {typed}")
            )

    def without_ids(self) -> Self:
        """The rules for other documents, among which the same id would mean another text."""
        return replace(self, codes=[replace(code, examples=[], counter_examples=[]) for code in self.codes])

    def to_json(self) -> str:
        parts = {
            _MARK: VERSION,
            "codes": list(map(asdict, self.codes)),
            "trees": [tree.to_plain() for tree in self.trees],
            "topics": [topics.to_plain() for topics in self.topics],
            "learnt": self.learnt and self.learnt.to_plain(),
        }
        return json.dumps(parts, separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str | bytes, name: str) -> Self:
        """`name` is for an error, to say where the text is from."""
        try:
            parts = json.loads(text)
            if parts[_MARK] <= VERSION:
                return cls(
                    [Code(**code) for code in parts["codes"]],
                    list(map(FrozenThemes.from_plain, parts["trees"])),
                    list(map(FrozenTopics.from_plain, parts["topics"])),
                    parts["learnt"] and Learnt.from_plain(parts["learnt"]),
                )
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise InputError(
                f"The codes in {name} are damaged ({error}). Copy them again, or apply the codebook."
            ) from None
        raise InputError(
            f"The codes in {name} are from a newer release, in format {parts[_MARK]}. This one reads up to format "
            f"{VERSION}. Upgrade cooc-graph."
        )

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a file that codes another corpus by the same rules."""
        if Path(path).suffix.lower() != ".json":  # Nor can it then replace a codebook by a slip.
            raise InputError(f"Cannot write codes to {path}. Give a name that ends in .json.")
        with atomic(path) as partial:
            partial.write_text(self.without_ids().to_json(), encoding="ascii")

    def __repr__(self) -> str:
        return f"<Rules of {len(self.codes):,} codes>"


def best_first(links: pl.DataFrame) -> pl.DataFrame:
    """`links` by document, and then by falling score. Of equals, the user's own example is first."""
    return links.sort("document", -pl.col("score"), pl.col("reason") != EXAMPLE, "code", maintain_order=True)


def saved_rules(path: object) -> Rules | None:
    """The rules in a file that `Rules.save` wrote, or None if `path` is anything else."""
    if not (isinstance(path, str | os.PathLike) and Path(path).is_file()):
        return None
    with Path(path).open("rb") as file:
        opening = file.read(len(_OPENING))
        return Rules.from_json(opening + file.read(), str(path)) if opening == _OPENING.encode() else None


def _pairs(ids: list[list[str]]) -> pl.DataFrame:
    """A row for each `id` that a `code` lists."""
    pairs = [(code, id) for code, listed in enumerate(ids) for id in listed]
    return pl.DataFrame(pairs, {"code": pl.Int64, "id": pl.String}, orient="row")
