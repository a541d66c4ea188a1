"""The map's topics and their links, for Gephi and VOSviewer to open as they are laid out and coloured here."""

import json
from pathlib import Path
from typing import Any

import igraph
import numpy as np

from cooc_graph.errors import InputError
from cooc_graph.map.figure import Map
from cooc_graph.map.markup import xml_text
from cooc_graph.map.shading import mean_days

_LEAST_ITEMS, _MOST_CLUSTERS = 3, 1000  # VOSviewer's limits.


def write_network(drawn: Map, path: Path, extension: str) -> int:
    """Write GraphML for Gephi, or JSON for VOSviewer. Returns the number of links."""
    (_write_graphml if extension == ".graphml" else _write_vosviewer)(drawn, path)
    return len(drawn.contents.links.source)


def _nodes(drawn: Map) -> list[dict[str, Any]]:
    """Here y runs upwards, as in Gephi. `year` is the mean date of a topic's documents, or NaN."""
    scene = drawn.data()
    regions = {region["id"]: region for region in scene["regions"]}
    years = (1970 + mean_days(drawn.contents) / 365.2425).round(2).tolist()
    nodes = []
    for dot, year in zip(scene["dots"], years, strict=True):
        region = regions.get(dot["theme"], {"id": "", "name": "Other", "color": scene["plain"]})
        nodes.append(
            {"topic": dot["id"], "label": dot["name"], "documents": dot["documents"], "year": year}
            | {"theme": region["id"], "theme_name": region["name"], "color": region["color"], "size": dot["r"]}
            | {"x": round(dot["x"] - scene["width"] / 2, 1), "y": round(scene["height"] / 2 - dot["y"], 1)}
        )
    return nodes


def _write_graphml(drawn: Map, path: Path) -> None:
    """Gephi takes `label`, `x`, `y`, `size`, `color` and `weight` for its own, and shows the rest as columns."""
    nodes, links = _nodes(drawn), drawn.contents.links
    graph = igraph.Graph(len(nodes), np.column_stack([links.source, links.target]).tolist())
    for name in nodes[0] if nodes else ():
        graph.vs[name] = [xml_text(node[name]) if isinstance(node[name], str) else node[name] for node in nodes]
    graph.es["weight"], graph.es["shared"] = links.strength.round(5).tolist(), links.shared.tolist()
    with path.open("wb") as file:
        graph.write_graphml(file)


def _write_vosviewer(drawn: Map, path: Path) -> None:
    """The top themes are its clusters. A link's strength is a count, since VOSviewer normalises that itself."""
    nodes, links = _nodes(drawn), drawn.contents.links
    if len(nodes) < _LEAST_ITEMS:
        raise InputError(
            f"VOSviewer opens no network of under {_LEAST_ITEMS} items, and the main topics number {len(nodes)}. "
            "For Gephi, give a name that ends in .graphml."
        )
    themes = {node["theme"]: node for node in nodes}
    by_size = sorted(themes, key=lambda theme: int(theme) if theme else np.inf)
    clusters = {theme: min(number, _MOST_CLUSTERS) for number, theme in enumerate(by_size, 1)}
    named = [(clusters[theme], themes[theme]) for theme in by_size[:_MOST_CLUSTERS]]
    items = [
        {"id": number, "label": node["label"], "x": node["x"], "y": node["y"], "cluster": clusters[node["theme"]]}
        | {"weights": {"Documents": node["documents"]}}
        | ({} if np.isnan(node["year"]) else {"scores": {"Mean year": node["year"]}})
        for number, node in enumerate(nodes, 1)
    ]
    ends = zip(links.source.tolist(), links.target.tolist(), links.shared.tolist(), strict=True)
    network = {
        "items": items,
        "links": [{"source_id": one + 1, "target_id": other + 1, "strength": shared} for one, other, shared in ends],
        "clusters": [{"cluster": number, "label": node["theme_name"]} for number, node in named],
    }
    config = {
        "color_schemes": {"cluster_colors": [{"cluster": number, "color": node["color"]} for number, node in named]},
        "terminology": {"item": "Topic", "items": "Topics", "cluster": "Theme", "clusters": "Themes"},
    }
    # Escapes read the same whichever encoding a reader assumes.
    path.write_text(json.dumps({"network": network, "config": config}), encoding="ascii")
