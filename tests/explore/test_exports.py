import csv
import json
from datetime import date
from itertools import combinations
from xml.etree import ElementTree

import igraph
import polars as pl
import pytest
from python_calamine import CalamineWorkbook

from cooc_graph.errors import InputError
from cooc_graph.explore.pyramid import Pyramid, layout
from cooc_graph.export import xlsx
from cooc_graph.export.formats import WRITERS
from cooc_graph.export.svg import pyramid_svg
from cooc_graph.export.tables import Table
from cooc_graph.files import atomic
from tests.explore.planted import AWKWARD, documents


def sheets(path):
    book = CalamineWorkbook.from_path(path)
    return {name: book.get_sheet_by_name(name, load_merged_cells=False).to_python() for name in book.sheet_names}


def read(path):
    if path.suffix == ".parquet":
        return pl.read_parquet(path).to_dicts()
    if path.suffix == ".xlsx":
        header, *rows = sheets(path)["rows"]
        return [dict(zip(header, row, strict=True)) for row in rows]
    with path.open(encoding="utf-8", newline="") as file:
        if path.suffix == ".jsonl":
            return list(map(json.loads, file))
        return list(csv.DictReader(file, delimiter="," if path.suffix == ".csv" else "\t"))


@pytest.fixture
def export(command, tmp_path):
    def run(what, name, *options):
        command("export", what, tmp_path / name, *options)
        assert not list(tmp_path.glob(".*"))
        return tmp_path / name

    return run


@pytest.mark.parametrize("extension", WRITERS)
def test_edges(export, edges, extension):
    rows = read(export("edges", f"edges{extension}"))
    assert list(rows[0]) == ["source", "target", "weight", "pmi", "support"]
    assert len(rows) == len(edges)
    for row in rows:
        assert {name: float(row[name]) for name in list(row)[2:]} == pytest.approx(edges[row["source"], row["target"]])


def test_terms_topics_and_tags(export, store, topics):
    terms = {row["name"]: row["df"] for row in read(export("terms", "terms.parquet"))}
    assert terms == {row["t"]["name"]: row["t"]["df"] for row in store.read("MATCH (t:Term) RETURN t")}
    assert [(r["id"], r["terms"]) for r in read(export("topics", "t.jsonl"))] == [(t["id"], t["terms"]) for t in topics]
    assert sorted(tuple(row.values()) for row in read(export("tags", "tags.jsonl"))) == sorted(
        (document, topic["id"], score) for topic in topics for document, score in topic["tags"].items()
    )


def test_themes(export, about):
    rows = read(export("themes", "themes.jsonl"))
    assert [(row["id"], row["parent"]) for row in rows] == [("1", None), ("1.2", "1"), ("1.10", "1")]
    assert rows[2]["phrases"] == ["night sky", "comet tail"]
    assert rows[2]["topics"][0] == about["comets"]["id"]


def test_documents_come_back_as_they_went_in(export):
    rows = read(export("documents", "all.jsonl"))
    ours = ("name", "topics", "topic_ids")
    assert [{k: v for k, v in row.items() if v is not None and k not in ours} for row in rows] == documents()
    seventh = read(export("documents", "all.parquet"))[7]
    assert (seventh["id"], seventh["date"], seventh["score"]) == ("007", date(2020, 1, 15), 2)


def test_a_topics_documents(export, about):
    comets = about["comets"]
    for name in ("comets.xlsx", "comets.parquet"):
        rows = {row["id"]: row for row in read(export("documents", name, "--topic", comets["id"]))}
        assert {id: row["tag_score"] for id, row in rows.items()} == comets["tags"]
        assert rows["=1+1"]["text"].startswith(AWKWARD)
    rows = {row["id"]: row for row in read(export("documents", "comets.csv", "--topic", comets["id"]))}
    assert rows["'=1+1"]["text"].startswith(f"'{AWKWARD}")


@pytest.mark.parametrize("extension", [".csv", ".parquet", ".xlsx"])
def test_a_table_with_no_rows_has_its_header(tmp_path, extension):
    path = tmp_path / f"empty{extension}"
    WRITERS[extension](Table(["a", "b"], []), path)
    readers = {".csv": pl.read_csv, ".parquet": pl.read_parquet}
    assert (readers[extension](path).columns if extension in readers else sheets(path)["rows"][0]) == ["a", "b"]


def test_parquet_finds_a_type_in_a_later_batch(tmp_path):
    WRITERS[".parquet"](Table(["a", "b"], [[[None, []]], [[1, ["x"]]], [[2.5, None]]]), tmp_path / "[1].parquet")
    assert pl.read_parquet(tmp_path / "[1].parquet", glob=False).rows() == [(None, []), (1, ["x"]), (2.5, None)]


def test_xlsx_keeps_what_excel_would_change(tmp_path):
    values = [
        "=1+1",
        "{=A1}",
        "<r><t>x</t></r>",
        "_x0041_",
        "007",
        1234567890123456789,
        date(1790, 1, 8),
        date(2020, 1, 2),
    ]
    xlsx.write_xlsx(Table(["value"], [[[value] for value in values]]), tmp_path / "odd.xlsx")
    expected = [*values[:5], "1234567890123456789", "1790-01-08", date(2020, 1, 2)]
    assert [row["value"] for row in read(tmp_path / "odd.xlsx")] == expected


def test_xlsx_goes_on_in_other_sheets(tmp_path, monkeypatch):
    monkeypatch.setattr(xlsx, "ROWS_IN_A_SHEET", 2)
    text = "😀x" * 20_000
    xlsx.write_xlsx(Table(["text"], [[["a"], ["b"], [text]]]), tmp_path / "long.xlsx")
    book = sheets(tmp_path / "long.xlsx")
    assert book["rows"] == [["text"], ["a"], ["b"]]
    assert book["continued"][1][:3] == ["rows 2", 2, "text"]
    assert book["rows 2"][1][0] + "".join(row[3] for row in book["continued"][1:]) == text


def test_graphml(export, edges):
    graph = igraph.Graph.Read_GraphML(str(export("graph", "all.graphml")))
    weights = {(edge.source_vertex["label"], edge.target_vertex["label"]): edge["weight"] for edge in graph.es}
    assert weights == pytest.approx({pair: edge["weight"] for pair, edge in edges.items()})
    part = igraph.Graph.Read_GraphML(str(export("graph", "part.graphml", "--around", "R&D", "--limit", 3)))
    assert (part.vcount(), part.vs[0]["name"], part.is_directed()) == (4, "r&d", True)
    assert part.ecount() == sum(set(pair) <= set(part.vs["name"]) for pair in edges)


def test_svg(export):
    picture = ElementTree.parse(export("pyramid", "scsi.svg", "--around", "scsi"))
    assert {"scsi", "hard drive", "r&d", "30–99"} <= {text.text for text in picture.findall(".//{*}text")}
    awkward = ElementTree.fromstring(pyramid_svg(Pyramid(AWKWARD, 1, [])))
    assert awkward.findall(".//{*}text")[-1].text == AWKWARD.replace("\x1b", "\\x1b")


def test_labels_stay_inside_their_tier_and_apart():
    neighbors = [
        {"tier": 10 ** (n % 3), "term": "w" * (n % 37 + 1), "df": 10 ** (n % 3), "support": n} for n in range(1, 90)
    ]
    bands = layout(Pyramid("centre", 300, neighbors))
    assert [band.name for band in bands] == ["300–999", "100–299", "10–29", "1–2"]
    assert sum(len(band.labels) for band in bands) == 90
    for band in bands:
        for label in band.labels:
            assert band.top < label.y < band.bottom
            assert abs(label.x) + label.width / 2 <= band.bottom_width / 2
        for a, b in combinations(band.labels, 2):
            assert a.y != b.y or abs(a.x - b.x) >= (a.width + b.width) / 2 - 1e-6


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["topic", "a.csv"], "Choose one of: terms"),
        (["graph", "a.csv"], r"ends in \.graphml"),
        (["pyramid", "a.svg"], "Add --around TERM"),
        (["tags", "a.csv", "--around", "bank"], "--around does not apply to tags"),
        (["terms", "missing/a.csv"], "There is no folder"),
    ],
)
def test_a_wrong_request_writes_nothing(export, tmp_path, args, message):
    with pytest.raises(InputError, match=message):
        export(*args)
    assert not list(tmp_path.iterdir())


def test_an_interrupted_export_leaves_the_old_file(tmp_path):
    path = tmp_path / "topics.csv"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), atomic(path) as partial:
        partial.write_text("half")
        raise KeyboardInterrupt
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])
