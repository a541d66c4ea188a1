"""Codes as changes to a store, and reading them back."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import polars as pl

from cooc_graph.codes.coding import Coding
from cooc_graph.codes.rules import LINK_COLUMNS, Rules, best_first
from cooc_graph.store.bulk import node_batches, node_columns, read_by_key
from cooc_graph.store.connection import Store
from cooc_graph.store.schema import CODE, CODE_RULES, CODED
from cooc_graph.store.tables import Change, Ends, Links, Nodes

_PIECE_LENGTH = 2**20  # Characters. The rules are cut up, so that no one value strains the server or the importer.
_LINKS_OF_A_CODE = 2000


def replace_codes(coding: Coding, document_ids: pl.Series) -> Change:
    """The codes of `coding` in place of those stored."""
    names, text = coding.rules.names, coding.rules.to_json()
    counts = np.bincount(coding.links["code"].to_numpy(), minlength=len(names))
    codes = pl.DataFrame({"name": names, "documents": counts, CODE.mark: range(1, len(names) + 1)})
    pieces = [text[start : start + _PIECE_LENGTH] for start in range(0, len(text), _PIECE_LENGTH)]
    rules = pl.DataFrame({"name": [f"Rules of the codes {n + 1:04}" for n in range(len(pieces))], "piece": pieces})
    nodes = [Nodes(CODE, codes), Nodes(CODE_RULES, rules)]
    return Change(nodes, retired=dict.fromkeys([CODE, CODE_RULES])) + add_links(coding.links, document_ids, names)


def add_links(links: pl.DataFrame, document_ids: pl.Series, names: Sequence[str | None]) -> Change:
    """The CODED links of `Rules.links`, but for those to a code whose name is None."""
    keys = pl.Series(names, dtype=pl.String)
    links = links.filter(keys.is_not_null().gather(links["code"]))
    starts, ends = Ends(document_ids, links["document"].to_numpy()), Ends(keys, links["code"].to_numpy())
    return Change(links=[Links(CODED, starts, ends, {"score": links["score"], "reason": links["reason"]})])


def read_rules(store: Store, corpus: Mapping[str, Any]) -> Rules | None:
    """The stored rules, if there are any, and any of their codes is left."""
    if not (corpus.get(CODE.tally) and corpus.get(CODE_RULES.tally)):
        return None
    batches = node_batches(store, CODE_RULES, ["name", "piece"], lambda columns: (columns[0][0], columns[1][0]), step=1)
    return Rules.from_json("".join(piece for _, piece in sorted(batches)), "the store") if batches else None


def stored_names(store: Store, rules: Rules) -> list[str | None]:
    """The name of each code's node, or None. The user may have changed or deleted it in Cypher."""
    by_order = dict(zip(*node_columns(store, CODE, [CODE.mark, "name"]), strict=True))
    return [by_order.get(number + 1) for number in range(len(rules.codes))]


def read_coding(store: Store, rules: Rules, positions: np.ndarray) -> Coding:
    """The stored `rules` with their links, given the `positions` of all documents in rising order."""
    schema = {name: LINK_COLUMNS[name] for name in ("code", "document", "score", "reason")}
    links = read_by_key(
        store, "read/coded", [name or "" for name in stored_names(store, rules)], _LINKS_OF_A_CODE, schema
    )
    links = links.with_columns(document=np.searchsorted(positions, links["document"].to_numpy()))
    return Coding(rules, best_first(links.select(*LINK_COLUMNS)))
