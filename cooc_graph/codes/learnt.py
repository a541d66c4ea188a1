"""What was learnt from the examples of a codebook, and the documents that it finds."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Self

import numpy as np
import polars as pl
from scipy import sparse

from cooc_graph.codes.features import STORED, Features
from cooc_graph.codes.learning import learn
from cooc_graph.codes.regression import Linear
from cooc_graph.codes.spreading import Examples
from cooc_graph.corpus.documents import Documents
from cooc_graph.embeddings.source import Embeddings, VectorSource
from cooc_graph.linear import one_blas_thread
from cooc_graph.progress import note, stage
from cooc_graph.settings import Settings
from cooc_graph.themes.cues import packed, unpacked
from cooc_graph.themes.meaning import Meaning
from cooc_graph.themes.neighbors import neighbor_graph

_MOST_UNLABELLED = 30_000  # documents to learn from. More add little but time.
_DOCUMENTS_AT_ONCE = 30_000
_WORDS_IN_GRAPH = 0.4  # The weight of a neighbour by words, beside one by vectors.
_WORDS_IN_A_REASON = 3
_REASON = "like its examples"


class Learnt(NamedTuple):
    """`codes` has the number of the code for each of the model's columns. Any vectors came from `source`."""

    codes: list[int]
    features: Features
    model: Linear
    source: VectorSource | None

    def members(self, documents: Documents, vectors: np.ndarray | None) -> pl.DataFrame:
        """The `document`, the `code`, the `score` and the `reason` of each link."""
        parts, batch_of = [], np.arange(len(documents)) // _DOCUMENTS_AT_ONCE
        for batch in np.unique(batch_of):
            taken = batch_of == batch
            rows = self.features.rows(documents.among(taken), None if vectors is None else vectors[taken])
            found, columns, scores = self.model.verdicts(rows)
            links = {"document": np.flatnonzero(taken)[found], "code": np.array(self.codes)[columns], "score": scores}
            parts.append(pl.DataFrame(links).with_columns(reason=self._reasons(rows[found], columns)))
        return pl.concat(parts)

    def _reasons(self, rows: sparse.csr_array, columns: np.ndarray) -> pl.Series:
        """For each row, the words that add most to its fit to the code of the column beside it."""
        words = pl.Series(self.features.telling_words(), dtype=pl.String)
        held = rows[:, : len(words)].tocoo()
        gains = held.data * self.model.weights[held.col, columns[held.row]]
        uses = pl.DataFrame({"row": held.row.astype(np.int64), "word": words.gather(held.col), "gain": gains})
        uses = uses.drop_nulls().filter(pl.col("gain") > 0).sort("gain", "word", descending=[True, False])
        listed = uses.group_by("row").agg(pl.col("word").head(_WORDS_IN_A_REASON).str.join(", "))
        every = pl.DataFrame({"row": np.arange(len(columns))}).join(listed, on="row", how="left", maintain_order="left")
        return (f"{_REASON}: " + every["word"]).fill_null(_REASON)

    def to_plain(self) -> dict[str, Any]:
        model = {"weights": packed(self.model.weights, STORED), "offsets": self.model.offsets.tolist()}
        source = self.source and self.source.to_json()
        return {"codes": self.codes, "features": self.features.to_plain(), "source": source} | model

    @classmethod
    def from_plain(cls, plain: Mapping[str, Any]) -> Self:
        codes, source = plain["codes"], plain["source"] and VectorSource.from_json(plain["source"])
        model = Linear(
            unpacked(plain["weights"], STORED).reshape(-1, len(codes)), np.array(plain["offsets"], np.float32)
        )
        return cls(codes, Features.from_plain(plain["features"]), model, source)


def learn_codes(
    examples: Sequence[Sequence[str]],
    counter_examples: Sequence[Sequence[str]],
    documents: Documents,
    embeddings: Embeddings | None,
    settings: Settings,
) -> Learnt | None:
    """Learn the codes that have examples, given the ids of each code's. None if there is nothing to learn from."""
    ids, written = documents.frame["id"], documents.are_written()

    def mask(listed: Sequence[Sequence[str]]) -> np.ndarray:
        return np.column_stack([ids.is_in(list(some)).to_numpy() & written for some in listed])

    inside, outside = mask(examples), mask(counter_examples)
    if not inside.any():
        return None
    taken = (inside | outside)[:, inside.any(axis=0)].any(axis=1)
    taken[np.random.default_rng(0).permutation(np.flatnonzero(written & ~taken))[:_MOST_UNLABELLED]] = True
    documents, every = documents.among(taken), np.arange(taken.sum())
    vectors = embeddings.vectors[taken] if embeddings else None
    with stage("Learning from the examples"), one_blas_thread():
        meaning = None if vectors is None else Meaning.of(vectors, every)
        if (features := Features.of(documents, meaning, settings)) is None:
            note("The documents share too few words to learn from, so the examples stand alone.")
            return None
        graph = neighbor_graph(rows := features.rows(documents, None))
        if meaning:
            rows, graph = features.rows(documents, vectors), meaning.neighbor_graph(every) + _WORDS_IN_GRAPH * graph
        # An example whose words are in no other document has nothing to teach.
        inside = inside[taken] & (np.diff(rows.indptr) > 0)[:, None]
        if not (codes := np.flatnonzero(inside.any(axis=0)).tolist()):
            return None
        model = learn(rows, graph, Examples(inside[:, codes], outside[taken][:, codes]), len(examples) - len(codes))
    return Learnt(codes, features, model, embeddings.source if embeddings else None)
