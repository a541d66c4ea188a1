"""What users added to our nodes in Cypher: finding it, carrying it to new nodes, or refusing to lose it.

Neo4j guarantees an element id only within one transaction, so none leaves the transaction that read it.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from cooc_graph.errors import StoreError, option
from cooc_graph.store.bulk import LANES, in_steps
from cooc_graph.store.census import foreign_nodes, take_census
from cooc_graph.store.connection import Store, one_version
from cooc_graph.store.schema import DOCUMENT, DOCUMENT_BOOKKEEPING, RELATIONS, Kind, bound, own_properties
from cooc_graph.store.statements import statement

if TYPE_CHECKING:
    from neo4j import Transaction

Row = dict[str, Any]
Elements = Mapping[Kind, Mapping[str, str]]
"""For each kind, the keys of some nodes, by element id."""

_LOSSES_SHOWN = 10
_SURVEYED_AT_ONCE = 2000


class Work(NamedTuple):
    """Rows of read/users_nodes.cypher and read/users_links.cypher."""

    nodes: list[Row]
    links: list[Row]


class Addition(NamedTuple):
    """One thing that a user added, in words: `node` is like "Topic 't12'", and `what` like "property note"."""

    node: str
    what: str


def find_elements(transaction: "Transaction", kind: Kind, keys: Sequence[str] | None = None) -> dict[str, str]:
    """The keys of the nodes of `kind`, by element id: all, or those among `keys`."""
    names = {"label": kind.label, "key": kind.key}
    if keys is None:
        results = [transaction.run(bound("read/elements", **names))]
    else:
        results = [transaction.run(bound("read/elements_by_key", **names), keys=some) for some in in_steps(keys)]
    return {id: key for result in results for id, key in zip(*result.single(strict=True), strict=True)}


def find_work(
    transaction: "Transaction",
    leaving: Elements,
    corpus: Mapping[str, Any],
    whole: Collection[Kind] = (),
    on_links: bool = True,
) -> Work:
    """Users' work on the `leaving` nodes, which are all the nodes of the kinds in `whole`, and if asked `on_links`."""
    own = own_properties(corpus)
    relations = {
        relation.type: {
            "starts": [other.start.label for other in RELATIONS if other.type == relation.type],
            "end": relation.end.label,
            "mark": relation.mark,
            "own": own[relation.type],
        }
        for relation in RELATIONS
    }
    covered = [kind.label for kind in whole]
    nodes: list[Row] = []
    links: dict[str, Row] = {}
    for kind, elements in leaving.items():
        ours, presumed = own[kind.label], []
        if kind == DOCUMENT:
            ours, presumed = list(DOCUMENT_BOOKKEEPING), ours
        for ids in in_steps(list(elements)):
            cypher = statement("read/users_nodes")
            found = transaction.run(cypher, ids=ids, labels=kind.labels, mark=kind.mark, own=ours, presumed=presumed)
            nodes += found.data()
            if on_links:
                found = transaction.run(statement("read/users_links"), ids=ids, relations=relations, covered=covered)
                links |= {row["id"]: row for row in found.data()}
        if foreign := sum(node["foreign"] for node in nodes):
            raise foreign_nodes(kind.label, foreign)
    return Work(nodes, list(links.values()))


def has_only_our_links(store: Store, corpus: Mapping[str, Any]) -> bool:
    """For a writer, whether it is sure that no relationship in the database is the user's, or has a property of theirs.

    This is one pass in the order of storage, which is many times faster than going from node to node.
    """
    if take_census(store).others != LANES.count:
        return False  # The database may hold any amount of other data.
    own, marks = own_properties(corpus), {relation.type: relation.mark for relation in RELATIONS}
    totals: Counter[str] = Counter()
    for name, properties, count in store.run(statement("read/link_shapes"), {}, lambda result: result.values()):
        if name not in marks or marks[name] not in (None, *properties) or not set(properties) <= set(own[name]):
            return False
        totals[name] += count
    starting: Counter[str] = Counter()
    for start, name, end, _ in (relation for relation in RELATIONS if relation.type in totals):
        from_start, to_end = store.lists(bound("read/link_ends", start=start.label, type=name, end=end.label))
        starting[name] += from_start
        if to_end != totals[name]:
            return False
    return starting == totals


def survey(
    store: Store,
    keys: Mapping[Kind, Sequence[str]],
    corpus: Mapping[str, Any],
    whole: Collection[Kind] = (),
    on_links: bool = True,
) -> list[Addition]:
    """What users added to the nodes with `keys`, found in several transactions at once."""

    @one_version
    def find(store: Store, kind: Kind, some: Sequence[str]) -> list[Addition]:
        with store.session() as session, session.begin_transaction() as transaction:
            elements = {kind: find_elements(transaction, kind, some)}
            return described(find_work(transaction, elements, corpus, whole, on_links), elements)

    parts = ((kind, some) for kind in keys for some in in_steps(keys[kind], _SURVEYED_AT_ONCE))
    return [addition for found in LANES.map(lambda part: find(store, *part), parts) for addition in found]


def carry_work(transaction: "Transaction", work: Work, successors: Mapping[str, str | None]) -> Work:
    """Move `work` from the nodes that go to their `successors`, by element id, and return the part that has no home.

    A property also has no home where the successor comes with another value for it.
    """
    nodes = [node | {"successor": successors[node["id"]]} for node in work.nodes]
    links = [link | {end: successors.get(link[end], link[end]) for end in ("start", "end")} for link in work.links]
    made, annotated = [link for link in links if not link["ours"]], [link for link in links if link["ours"]]

    def carry(name: str, rows: list[Row], originals: list[Row]) -> list[Row]:
        """Each statement returns the rows that found a home, with the properties that clash there."""
        cypher = statement(f"write/carry_{name}")
        clashes = {id: names for some in in_steps(rows) for id, names in transaction.run(cypher, rows=some).values()}
        sent = {row["id"] for row in rows}
        return [
            row | {"properties": clashes[row["id"]], "labels": []} if row["id"] in clashes else row
            for row in originals
            if row["id"] in sent and clashes.get(row["id"], True)
        ]

    return Work(
        carry("nodes", nodes, work.nodes),
        carry("link_properties", annotated, work.links) + carry("links", made, work.links),
    )


def described(work: Work, elements: Elements) -> list[Addition]:
    names = {id: f"{kind.labels[0]} {key!r}" for kind in elements for id, key in elements[kind].items()}
    additions = []
    for node in work.nodes:
        additions += [Addition(names[node["id"]], f"property {name}") for name in node["properties"]]
        additions += [Addition(names[node["id"]], f"label {name}") for name in node["labels"]]
    for link in work.links:
        what = f"property {', '.join(link['properties'])} on" if link["ours"] else "relationship"
        additions.append(Addition(names.get(link["end"]) or names[link["start"]], f"{what} {link['type']}"))
    return additions


def refuse_loss(lost: Sequence[Addition]) -> None:
    """Raise an error that lists `lost`, unless there is nothing in it."""
    if not lost:
        return
    losses: dict[str, list[str]] = defaultdict(list)
    for node, what in dict.fromkeys(lost):
        losses[node].append(what)
    lines = [f"  {node}: {', '.join(parts)}" for node, parts in sorted(losses.items())]
    if len(lines) > _LOSSES_SHOWN:
        lines[_LOSSES_SHOWN:] = [f"  and work on {len(lines) - _LOSSES_SHOWN:,} more nodes"]
    advice = f"Nothing was changed. To go on, add {option('force', True)}."
    raise StoreError("\n".join(["What you added in Cypher would be lost:", *lines, advice]))
