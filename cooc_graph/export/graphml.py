"""The co-occurrence graph, or a part of it, as GraphML."""

from array import array
from collections.abc import Iterable
from pathlib import Path

from cooc_graph.export.tables import Table
from cooc_graph.map.markup import xml_text


def write_graphml(edges: Table, path: Path, terms: Table, always: Iterable[str] = ()) -> None:
    """Write the terms that `edges` join, and those in `always`. Gephi shows `label`, and igraph goes by `name`."""
    import igraph

    numbers = {name: number for number, name in enumerate(always)}
    ends = array("q")
    measures = {name: array("d") for name in edges.columns[2:]}
    for batch in edges.batches():
        ends.extend(numbers.setdefault(name, len(numbers)) for row in batch for name in row[:2])
        for column, values in enumerate(measures.values(), 2):
            values.extend(row[column] for row in batch)
    df = {name: count for name, count, _ in terms.rows() if name in numbers}
    names = list(map(xml_text, numbers))
    graph = igraph.Graph(len(numbers), zip(ends[::2], ends[1::2], strict=True), directed=True, edge_attrs=measures)
    graph.vs["name"] = graph.vs["label"] = names
    graph.vs["df"] = [df[name] for name in numbers]
    with path.open("wb") as file:
        graph.write_graphml(file)
