"""The map, the network and the charts of a stored corpus."""

import json
from itertools import combinations
from xml.etree import ElementTree

import igraph
import pytest

from cooc_graph import InputError
from cooc_graph.export.maps import stored_map
from tests.browser import boxes, chromium, overlaps, page  # noqa: F401

SVG = "{http://www.w3.org/2000/svg}"


def words(path, tag="text"):
    return [node.text for node in ElementTree.parse(path).iter(SVG + tag)]


def dots(path):
    return {circle[0].text for circle in ElementTree.parse(path).iter(SVG + "circle") if len(circle)}


@pytest.mark.parametrize("where", [[], ["--where", "desk=cars|comets"]])
def test_the_map_has_the_main_topics_with_their_counts(command, rows, tmp_path, where):
    command("export", "map", tmp_path / "map.svg", *where)
    listed = rows("topics", "--limit", 0, *where)
    assert len(listed) > 1
    assert {dot.rstrip("s") for dot in dots(tmp_path / "map.svg")} == {
        f"{row['name']}: {row['documents']} document" for row in listed
    }
    assert {"nature", "Other"} <= set(words(tmp_path / "map.svg"))


def test_what_is_hidden_is_not_on_the_map(store, about):
    ids = [about["cars"]["id"], "1", "1.2", "1.10"]
    store.write("MATCH (node:Topic|Theme) WHERE node.id IN $ids SET node.coocGraphHidden = true", ids=ids)
    try:
        scene = stored_map(store).data()
    finally:
        store.write("MATCH (node:Topic|Theme) REMOVE node.coocGraphHidden")
    drawn = {dot["id"] for dot in scene["dots"]}
    assert scene["regions"] == [] and about["comets"]["id"] in drawn and about["cars"]["id"] not in drawn


def test_the_network_for_gephi_and_for_vosviewer(command, topics, about, tmp_path):
    for name in "network.graphml", "network.json":
        command("export", "network", tmp_path / name)
    graph, tags = igraph.read(str(tmp_path / "network.graphml")), {topic["id"]: set(topic["tags"]) for topic in topics}
    ids = graph.vs["topic"]
    shared = {(a, b): len(tags[ids[a]] & tags[ids[b]]) for a, b in combinations(range(len(ids)), 2)}
    assert {edge.tuple: edge["shared"] for edge in graph.es} == {pair: n for pair, n in shared.items() if n} != {}
    assert graph.vs["documents"] == [len(tags[id]) for id in ids]
    comets = graph.vs.find(topic=about["comets"]["id"])
    assert (comets["theme"], comets["theme_name"]) == ("1", "nature") and 2021.5 < comets["year"] < 2022

    network = json.loads((tmp_path / "network.json").read_text())["network"]
    assert [(item["label"], item["x"], item["y"]) for item in network["items"]] == [
        (v["label"], v["x"], v["y"]) for v in graph.vs
    ]
    assert [(link["source_id"] - 1, link["target_id"] - 1) for link in network["links"]] == graph.get_edgelist()
    assert network["clusters"] == [{"cluster": 1, "label": "nature"}, {"cluster": 2, "label": "Other"}]
    assert network["items"][comets.index]["cluster"] == 1


def test_a_comparisons_bars_are_its_shares(rows, tmp_path):
    found = rows("compare", "--where", "desk=cars|disks", "--all", "--chart", tmp_path / "chart.svg")
    drawn = [row for row in ElementTree.parse(tmp_path / "chart.svg").iter(SVG + "g") if row[0].tag == SVG + "title"]
    assert [row[0].text for row in drawn] == [
        f"{row['name']}: {row['documents']} in A, {row['against_documents']} in B" for row in found
    ]
    widths = [float(bar.get("width")) for row in drawn for bar in row.iter(SVG + "rect")]
    shares = [row[side] for row in found for side in ("share", "against_share")]
    assert widths == pytest.approx([share * widths[0] / shares[0] for share in shares], abs=0.02)


def test_a_crosstabs_cells_are_its_counts(rows, tmp_path):
    *found, _ = rows("crosstab", "score", "--of", "topics", "--chart", tmp_path / "chart.svg")
    cells = [title.rpartition(" (")[0] for title in words(tmp_path / "chart.svg", "title")[1:]]
    assert cells == [f"{row['name']}, {value}: {row[value]}" for row in found for value in list(row)[3:]]


def test_a_trends_line_breaks_where_there_are_no_documents(rows, tmp_path):
    found = rows(
        "trend", "--of", "terms", "bank", "--period", "week", "--where", "desk=river", "--chart", tmp_path / "chart.svg"
    )
    runs = "".join(" " if row["share"] is None else "x" for row in found).split()
    lines = ElementTree.parse(tmp_path / "chart.svg").iter(SVG + "polyline")
    assert [len(line.get("points").split()) for line in lines] == [len(run) for run in runs if len(run) > 1]
    assert len(runs) > 2 and any("desk=river" in line for line in words(tmp_path / "chart.svg"))


@pytest.mark.parametrize(
    "args",
    [
        ["compare", "--where", "desk=odd", "--of", "terms", "--all", "--limit", 0],
        ["compare", "--where", "score=1", "--against", "score=2"],
        ["crosstab", "desk", "--of", "terms", "--shares"],
        ["crosstab", "date", "--of", "topics", "--period", "week"],
        ["trend", "--all"],
        ["trend", "--of", "terms", "bank", "r&d", "café", "--period", "day"],
    ],
)
def test_no_text_of_a_chart_overlaps_or_leaves_it(command, page, tmp_path, args):  # noqa: F811
    command(*args, "--chart", tmp_path / "chart.svg")
    page.goto((tmp_path / "chart.svg").as_uri())
    figure = page.locator("svg").bounding_box()
    assert all(
        box["right"] <= figure["width"] and box["bottom"] <= figure["height"] for box in boxes(page.locator("text"))
    )
    upright = boxes(page.locator("text:not([transform])"))
    assert len(upright) > 2 and overlaps(upright) == []


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["export", "trend", "x.svg"], "cooc-graph trend --chart FILE.svg"),
        (["export", "crosstab", "x.svg"], "cooc-graph crosstab FIELD --chart FILE.svg"),
        (["export", "map", "x.png"], r"\.svg or \.html"),
        (["export", "map", "x.svg", "--color", "typical"], "needs a group"),
        (["export", "topics", "x.csv", "--color", "time"], "It applies to: map"),
        (["trend", "--chart", "x.png"], r"ends in \.svg"),
    ],
)
def test_mistakes_leave_no_file(command, tmp_path, monkeypatch, args, message):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match=message):
        command(*args)
    assert list(tmp_path.iterdir()) == []
