"""Spare the stored topics that a change would only write again as they are.

Reading a relationship takes about a tenth of the time of writing it and deleting the old one, and a corpus that is
mined again often gets many of the same topics, with the same tags.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl

from cooc_graph.progress import stage
from cooc_graph.store.bulk import LANES, node_columns, spans_of_rows
from cooc_graph.store.connection import Store
from cooc_graph.store.schema import DOCUMENT, RELATIONS, TERM, TOPIC, Relation, bound
from cooc_graph.store.tables import Change, Ends, Links, Nodes


def spare_topics(store: Store, corpus: Mapping[str, Any], change: Change) -> Change:
    """A change with the same outcome, in which a topic stays if its links would all be the same.

    Such a topic is only updated, where it has a new rank, say. `corpus` has the stored properties of the Corpus node.
    """
    tables = [nodes.properties for nodes in change.nodes if nodes.kind == TOPIC]
    if len(tables) != 1 or not _may_spare(corpus, change):
        return change
    (topics,) = tables
    stored = dict(zip(topics.columns, node_columns(store, TOPIC, topics.columns), strict=True))
    if len(set(stored[TOPIC.key]) - {None}) != corpus[TOPIC.tally]:
        return change  # One has lost its key or its mark, which only the retiring of them all would notice.

    spared = topics[TOPIC.key].filter(topics[TOPIC.key].is_in(stored[TOPIC.key]))
    retired = change.wholly_retired
    # Links to themes that are built anew are written anew. Tags are by far the most, so they are read last.
    compared = [each for each in RELATIONS if each.start == TOPIC and (each.end == TOPIC or each.end not in retired)]
    compared += [each for each in RELATIONS if each.end == TOPIC and each.start != TOPIC]
    with stage("Comparing with the stored topics"):
        for relation in compared:
            spared = _with_same_links(store, relation, change.links, spared)
    if spared.is_empty():
        return change
    is_spared = topics[TOPIC.key].is_in(spared.implode())
    return replace(
        change,
        nodes=[Nodes(TOPIC, topics.filter(~is_spared)) if nodes.kind == TOPIC else nodes for nodes in change.nodes],
        links=[_still_to_write(links, spared) if links.relation in compared else links for links in change.links],
        retired={**change.retired, TOPIC: sorted(set(stored[TOPIC.key]).difference(spared))},
        updated=[*_updates(topics.filter(is_spared), stored), *change.updated],
    )


def _may_spare(corpus: Mapping[str, Any], change: Change) -> bool:
    """Whether only topics are replaced at the near end of their links, by ones with no property of a new name.

    The user may have a property of that name, and it is the switch from one node to another that finds such a clash.
    """
    if TOPIC not in change.wholly_retired or change.retired.keys() & {DOCUMENT, TERM} or not corpus.get(TOPIC.tally):
        return False
    new = set(change.corpus_properties(corpus)["ownProperties"]).difference(corpus.get("ownProperties", ()))
    owners = {TOPIC.label} | {each.type for each in RELATIONS if TOPIC in (each.start, each.end)}
    return not any(name.partition(".")[0] in owners for name in new)


def _with_same_links(store: Store, relation: Relation, links: Sequence[Links], ids: pl.Series) -> pl.Series:
    """Those of the topics `ids` whose stored links of `relation` are just the ones that they have among `links`."""
    is_outgoing = relation.start == TOPIC
    near, far, other = ("start", "end", relation.end) if is_outgoing else ("end", "start", relation.start)
    frames = [pl.DataFrame(schema={"start": pl.String, "end": pl.String})]
    for some in links:
        if some.relation == relation:
            frames += some.batches(some.starts.keys, some.ends.keys, max(some.height, 1))
    wanted = pl.concat(frames, how="diagonal").join(ids.to_frame(near).with_row_index(":row"), on=near)
    wanted = wanted.select(":row", far, pl.exclude(":row", near, far)).sort(":row")
    sizes = np.bincount(wanted[":row"].to_numpy(), minlength=len(ids))
    starts = np.append(0, np.cumsum(sizes))
    names = {"label": TOPIC.label, "key": TOPIC.key, "other": other.label, "other_key": other.key}
    cypher = bound("read/links_of", type=relation.type, **names)
    parameters = {"outgoing": is_outgoing, "mark": relation.mark, "properties": wanted.columns[2:]}

    def differing(span: slice) -> list[int]:
        (columns,) = store.lists(cypher, keys=ids[span].to_list(), **parameters)
        try:
            found = pl.DataFrame(columns, wanted.schema, orient="col").with_columns(pl.col(":row") + span.start)
        except (TypeError, OverflowError):  # The user has set a value that no such column holds.
            return list(range(span.start, span.stop))
        expected = wanted[starts[span.start] : starts[span.stop]]
        both = pl.concat([found.with_columns(balance=1), expected.with_columns(balance=-1)])
        return both.group_by(wanted.columns).sum().filter(pl.col("balance") != 0)[":row"].unique().to_list()

    is_same = np.ones(len(ids), bool)
    for rows in LANES.map(differing, spans_of_rows(sizes)):
        is_same[rows] = False
    return ids.filter(is_same)


def _still_to_write(links: Links, spared: pl.Series) -> Links:
    """Those of `links` that have a topic at one end which is not `spared`."""
    is_stored = np.ones(links.height, bool)
    for kind, ends in (links.relation.start, links.starts), (links.relation.end, links.ends):
        if kind == TOPIC:
            is_stored &= ends.keys.is_in(spared.implode()).to_numpy()[ends.numbers]
    rows = np.flatnonzero(~is_stored)
    starts, ends = (Ends(each.keys, each.numbers[rows]) for each in (links.starts, links.ends))
    return Links(links.relation, starts, ends, {name: values[rows] for name, values in links.properties.items()})


def _updates(topics: pl.DataFrame, stored: Mapping[str, list[Any]]) -> list[Nodes]:
    """For each property, the values in `topics` that are not the `stored` ones."""
    row_of = {id: row for row, id in enumerate(stored[TOPIC.key])}
    rows, updates = [row_of[id] for id in topics[TOPIC.key]], []
    for name in topics.columns:
        is_new = [value != stored[name][row] for value, row in zip(topics[name].to_list(), rows, strict=True)]
        if any(is_new):
            updates.append(Nodes(TOPIC, topics.select(TOPIC.key, name).filter(is_new)))
    return updates
