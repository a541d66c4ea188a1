"""The rows of a table of documents that meet some conditions."""

from functools import partial

import numpy as np
import polars as pl

from cooc_graph.corpus.conditions import Where, field_named, none_meets, parse_conditions
from cooc_graph.corpus.documents import Documents
from cooc_graph.progress import note


def rows_meeting(frame: pl.DataFrame, where: Where) -> np.ndarray:
    """For each row, whether it meets all the conditions. It is an error if none does."""
    fields = [name for name in frame.columns if name != "text"]
    conditions = parse_conditions(where, partial(field_named, fields=frame.columns), fields)
    chosen = np.ones(len(frame), bool)
    for condition in conditions:
        rows = pl.DataFrame({"value": frame[condition.field]}).with_row_index().group_by("value").agg("index")
        met = rows["index"].filter(pl.Series(condition.met_by(rows["value"].to_list()), dtype=pl.Boolean))
        chosen &= np.isin(np.arange(len(frame)), met.explode().to_numpy())
    if conditions and not chosen.any():
        raise none_meets(conditions)
    return chosen


def meeting(documents: Documents, where: Where) -> Documents:
    if not where:
        return documents
    kept = documents.among(rows_meeting(documents.frame, where))
    note(f"{len(kept):,} of {len(documents):,} documents meet the conditions. The others are left out.")
    return kept
