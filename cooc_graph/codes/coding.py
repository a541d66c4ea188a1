"""A corpus's codes: the rules, and the links that they gave its documents. And how a person checks them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import polars as pl

from cooc_graph.codes import estimates
from cooc_graph.codes.codebook import Row, read_codebook
from cooc_graph.codes.defining import Corpus, define, document_ids
from cooc_graph.codes.marks import as_sheets, blank_sheet, draw_rows, read_marks
from cooc_graph.codes.rules import Rules, saved_rules
from cooc_graph.codes.sheets import Table
from cooc_graph.corpus.documents import Documents
from cooc_graph.embeddings.source import Embeddings, VectorSource
from cooc_graph.embeddings.vectors import Asked, embed, vectors_like
from cooc_graph.errors import InputError, option
from cooc_graph.progress import note


class Coding(NamedTuple):
    """`links` are as `Rules.links` gives them."""

    rules: Rules
    links: pl.DataFrame

    def members(self) -> dict[str, list[int]]:
        """The rows of each code's documents."""
        rows = dict(self.links.group_by("code").agg("document").rows())
        return {name: rows.get(number, []) for number, name in enumerate(self.rules.names)}


def read_codes(codebook: Table | Rules) -> list[Row] | Rules:
    """A codebook's rows, or the rules of another corpus. What is wrong in the file itself shows here."""
    if isinstance(codebook, Rules):
        return codebook.without_ids()
    return saved_rules(codebook) or read_codebook(codebook)


def apply_codes(
    codes: list[Row] | Rules, corpus: Corpus, earlier: Rules | None, marks: Table | Sequence[Table] | None, fresh: bool
) -> Coding:
    """Code a corpus by what `read_codes` gave. The other arguments are those of `define`."""
    marks = as_sheets(marks)
    if isinstance(codes, Rules) and (marks or fresh):
        given = option("marks" if marks else "fresh")
        raise InputError(f"Saved codes are applied as they are. Leave out {given}, or give a codebook.")
    rules = codes if isinstance(codes, Rules) else define(codes, corpus, earlier, marks, fresh)
    return Coding(rules, code_documents(rules, corpus.documents, corpus.embeddings))


def code_documents(rules: Rules, documents: Documents, embeddings: Callable[[], Embeddings | None]) -> pl.DataFrame:
    """The links of a corpus's `documents`. Where the rules were made with another model's vectors, they get those."""

    def vectors(source: VectorSource) -> np.ndarray:
        own = embeddings()
        if own and own.source == source:
            return own.vectors
        if source.model:
            return embed(source, documents.texts)
        # Vectors that came from the user cannot be made again, nor told from others of their length.
        if own and not own.source.model and own.source.dimensions == source.dimensions:
            return own.vectors
        raise InputError(
            f"The codes were made with vectors of {source.dimensions:,} numbers from {source}, and this corpus has "
            f"none like them. Build it with such vectors, or apply a codebook with {option('fresh', True)}."
        )

    return rules.links(documents, vectors)


def code_new(rules: Rules, documents: Documents, embeddings: Asked) -> list[list[tuple[str, float, str]]]:
    """For each of `documents`, which are not the corpus's, each code's name, score and reason, best first."""

    def vectors(source: VectorSource) -> np.ndarray:
        found = vectors_like(source, documents, embeddings)
        assert found is not None
        return found

    found: list[list[tuple[str, float, str]]] = [[] for _ in range(len(documents))]
    for document, code, score, reason in rules.without_ids().links(documents, vectors).iter_rows():
        found[document].append((rules.codes[code].name, score, reason))
    return found


def sample_sheet(rules: Rules, documents: Documents, size: int, seed: int) -> pl.DataFrame:
    """A simple random sample, for a person to mark."""
    if not (eligible := _checkable(rules, documents)).any():
        raise InputError("There is nothing to check: every document is blank, or is one of your examples.")
    return blank_sheet(documents, draw_rows(eligible, size, seed), rules.names)


def check(coding: Coding, documents: Documents, sheet: Table) -> pl.DataFrame:
    """For each code that the marked `sheet` has, its `documents`, the size of the `sample`, and its `estimate`."""
    ids, marks = documents.frame["id"], read_marks(sheet, coding.rules.names, document_ids(documents))
    population = set(ids.filter(_checkable(coding.rules, documents)))
    if not (sample := population.intersection(marks.ids)):
        raise InputError(
            "All the marked documents are now examples, so they cannot show how well the others are coded. "
            "Draw a new sample, into another file."
        )
    if used := len(marks.ids) - len(sample):
        note(
            f"Marked documents that are now examples or counter-examples, and are left out: {used:,}. "
            "If you chose them because they were wrong, these figures flatter the codes: draw a new sample."
        )
    if unmarked := [name for name in coding.rules.names if name not in marks.codes]:
        note(f"These codes have no column in the sample, and are not checked: {'; '.join(unmarked)}.")
    rows = []
    for name, members in coding.members().items():
        if name in marks.codes:
            coded = population.intersection(ids.gather(members))
            found = estimates.estimate(
                coded, marks.codes[name] & sample, sample, len(population), len(members) - len(coded)
            )
            rows.append({"code": name, "documents": len(members), "sample": len(sample)} | found)
    return pl.DataFrame(rows, infer_schema_length=None).cast({"precision": float, "recall": float})


def _checkable(rules: Rules, documents: Documents) -> np.ndarray:
    """What the rules were made from says nothing of how well they work."""
    return documents.are_written() & ~documents.frame["id"].is_in(list(rules.decided())).to_numpy()
