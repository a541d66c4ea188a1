"""What users added to our nodes in Cypher: finding it, carrying it to new nodes, or refusing to lose it."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from cooc_graph.errors import StoreError
from cooc_graph.store.connection import Store
from cooc_graph.store.lists import LANES
from cooc_graph.store.nodes import in_steps
from cooc_graph.store.schema import RELATIONS, Kind, own_properties
from cooc_graph.store.statements import statement
from cooc_graph.store.writer import foreign_nodes

if TYPE_CHECKING:
    from neo4j import ManagedTransaction, Session

Row = dict[str, Any]
Elements = Mapping[Kind, Mapping[str, str]]
"""For each kind, the element ids of some nodes, by key."""

_LOSSES_SHOWN = 10
_SURVEYED_AT_ONCE = 2000


class Work(NamedTuple):
    """Rows of read/users_nodes.cypher and read/users_links.cypher."""

    nodes: list[Row]
    links: list[Row]


def find_work(
    reader: "Session | ManagedTransaction", leaving: Elements, corpus: Mapping[str, Any], whole: Collection[Kind] = ()
) -> Work:
    """Users' work on the `leaving` nodes, which are all the nodes of the kinds in `whole`."""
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
        for ids in in_steps(list(elements.values())):
            cypher = statement("read/users_nodes")
            found = reader.run(cypher, ids=ids, label=kind.label, mark=kind.mark, own=own[kind.label]).data()
            if foreign := sum(node["foreign"] for node in found):
                raise foreign_nodes(kind.label, foreign)
            nodes += found
            cypher = statement("read/users_links")
            links |= {
                row["id"]: row for row in reader.run(cypher, ids=ids, relations=relations, covered=covered).data()
            }
    return Work(nodes, list(links.values()))


def survey_work(store: Store, leaving: Elements, corpus: Mapping[str, Any], whole: Collection[Kind] = ()) -> Work:
    """As `find_work`, outside any transaction, and so in several at once."""

    def find(some: Elements) -> Work:
        with store.session() as session:
            return find_work(session, some, corpus, whole)

    parts = (
        {kind: dict(some)} for kind in leaving for some in in_steps(list(leaving[kind].items()), _SURVEYED_AT_ONCE)
    )
    found = list(LANES.map(find, parts))
    return Work([node for work in found for node in work.nodes], [link for work in found for link in work.links])


def carry_work(transaction: "ManagedTransaction", work: Work, heirs: Mapping[str, str | None]) -> Work:
    """Move `work` from the nodes that go to their `heirs`, by element id, and return the part that has no home."""
    nodes = [node | {"heir": heirs[node["id"]]} for node in work.nodes]
    links = [link | {end: heirs.get(link[end], link[end]) for end in ("start", "end")} for link in work.links]
    made, annotated = [link for link in links if not link["ours"]], [link for link in links if link["ours"]]
    kept = {node["id"] for node in nodes if node["heir"]} | {
        link["id"] for link in made if link["start"] and link["end"]
    }
    for name, rows in ("nodes", nodes), ("link_properties", annotated), ("links", made):
        for some in in_steps(rows):
            kept.update(transaction.run(statement(f"write/carry_{name}"), rows=some).value())
    return Work(*([row for row in rows if row["id"] not in kept] for rows in work))


def refuse_loss(lost: Work, leaving: Elements) -> None:
    """Raise an error that lists `lost`, unless there is nothing in it."""
    if not (lost.nodes or lost.links):
        return
    names = {id: f"{kind.label} {key!r}" for kind, elements in leaving.items() for key, id in elements.items()}
    losses: dict[str, list[str]] = defaultdict(list)
    for node in lost.nodes:
        losses[names[node["id"]]] += [f"property {name}" for name in node["properties"]]
        losses[names[node["id"]]] += [f"label {name}" for name in node["labels"]]
    for link in lost.links:
        what = f"property {', '.join(link['properties'])} on {link['type']}" if link["ours"] else ""
        losses[names.get(link["end"]) or names[link["start"]]].append(what or f"relationship {link['type']}")
    lines = [f"  {name}: {', '.join(dict.fromkeys(parts))}" for name, parts in sorted(losses.items())]
    if len(lines) > _LOSSES_SHOWN:
        lines[_LOSSES_SHOWN:] = [f"  and work on {len(lines) - _LOSSES_SHOWN:,} more nodes"]
    raise StoreError(
        "\n".join(["What you added in Cypher would be lost:", *lines, "Nothing was changed. To go on, add --force."])
    )
