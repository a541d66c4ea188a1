"""Filters, comparisons, crosstabs and trends on a generated corpus, through Python, the CLI and the query library."""

import csv
import json
from datetime import date, datetime

import polars as pl
import pytest
from polars import col

from cooc_graph import InputError
from cooc_graph.corpus.reading import read_documents
from cooc_graph.explore import browser, library
from cooc_graph.explore.comparing import compare
from cooc_graph.explore.crosstabs import crosstab
from cooc_graph.explore.library import ALL, ask
from cooc_graph.explore.narrowing import inside
from cooc_graph.explore.parts import select
from cooc_graph.explore.topics import describe_topic, find_topics
from cooc_graph.explore.trends import trend
from tests.analysis.conftest import generated

BLACK = col("model").is_in(["Black  Dot", "black dot"])
MONTH = col("date").dt.strftime("%Y-%m")
CONDITIONS = [
    ("rating<=2", col("rating") <= 2),
    (" Rating = 3.0 ", col("rating") == 3),
    ("rating!=5", col("rating").ne_missing(5)),
    ("rating=1|4", col("rating").is_in([1, 4])),
    ("rating=", col("rating").is_null()),
    ("price>-0.5", col("price") > -0.5),
    ("model=BLACK dot", BLACK),
    ("model='White'", col("model") == "White"),
    ("model=a|b", col("model") == "a|b"),
    ("model='=1+1'", col("model") == "=1+1"),
    ("shelves=top", col("shelves").list.contains("top")),
    ("shelves!=top", ~col("shelves").list.contains("top").fill_null(False)),
    (["shelves=top", "shelves=low"], col("shelves").list.contains("top") & col("shelves").list.contains("low")),
    ("paid=yes", col("paid")),
    ("date>=2021", col("date") >= date(2021, 1, 1)),
    ("date>2020", col("date") >= date(2021, 1, 1)),
    ("date<=2020-03", col("date") <= date(2020, 3, 31)),
    ("date=2021-Q2", col("date").is_between(date(2021, 4, 1), date(2021, 6, 30))),
    ("seen<=2022-02-03", col("seen") < datetime(2022, 2, 4)),
    ("seen>2022-02-03 12:00", col("seen") > datetime(2022, 2, 3, 12)),
    ("x > y?=no", col("x > y?") == "no"),
    ("id=007", col("id") == "007"),
    (["desk!=none", "price<20"], (col("desk") != "none") & (col("price") < 20)),
]


@pytest.mark.parametrize(("where", "chosen"), CONDITIONS, ids=str)
def test_a_condition_chooses_the_same_in_the_store_and_in_a_file(brute, where, chosen):
    brute.check_part(where, chosen)
    assert read_documents(generated(), where=where).frame["id"].equals(generated().filter(chosen)["id"])


def test_themes_topics_and_terms_stand_as_fields(brute):
    topic = find_topics(brute.store)[0]
    for where, of, id in [
        ("theme=2", "themes", "2"),
        ("topic=1", "topics", topic["id"]),
        ("term=Otter", "terms", "otter"),
    ]:
        inside = col("id").is_in(brute.links(of).filter(group=id)["id"].implode())
        brute.check_part(where, inside)
        brute.check_part(where.replace("=", "!="), ~inside)


@pytest.mark.parametrize(
    ("where", "message"),
    [
        ("colour=red", "no field 'colour'. They have: desk, rating"),
        ("desk=sport", "Its values are: cars, comets"),
        ("desk=cars|sport", "'sport' as its desk"),
        ("rating>7", "Its values are: 1, 2, 3, 4, 5"),
        ("price=cheap", "Its numbers run from"),
        ("date>=last week", "Its dates run from 2020-01-01"),
        ("id=filer 3", "values include: filler 3"),
        ("rating", "put it in quotes"),
        ("text=otter", "search"),
        (["rating=1", "rating=2"], r"write 'rating=1\|2'"),
        ("theme=99", "There is no theme '99'"),
        ("theme>1", "theme=NAME"),
    ],
)
def test_a_mistake_shows_what_there_is(store, where, message):
    with pytest.raises(InputError, match=message):
        select(store, where)


@pytest.mark.parametrize("of", ["themes", "topics", "terms"])
def test_comparisons(brute, of):
    brute.check_comparison(of, "desk=cars", col("desk") == "cars")
    brute.check_comparison(of, "desk!=cars", col("desk") != "cars", "date<2020-06", col("date") < date(2020, 6, 1))


def test_a_comparison_leads_with_the_planted_difference_and_lists_no_chance_one(store):
    found = compare(store, "desk=cars", of="terms")
    assert {row["name"] for row in found.rows if row["direction"] == "more"} == {
        *("drive", "engine", "wheel", "petrol", "café", "gearbox")
    }
    assert compare(store, "paid=true", of="terms").rows == []
    with pytest.raises(InputError, match="nothing to compare"):
        compare(store, "rating=1", "rating<=2")


@pytest.mark.parametrize("of", ["themes", "topics"])
def test_crosstabs(brute, of):
    brute.check_crosstab(of, "rating", col("rating"))
    brute.check_crosstab(of, "shelves", col("shelves"), "price>10", col("price") > 10)
    brute.check_crosstab(of, "model", pl.when(BLACK).then(pl.lit("Black Dot")).otherwise("model"))
    brute.check_crosstab(of, "date", MONTH)


def test_a_crosstab_is_ready_for_a_spreadsheet(command, rows):
    header, *themes, totals = csv.reader(command("crosstab", "model", "--format", "csv").stdout.splitlines())
    assert header == ["id", "name", "documents", "'=1+1", "a|b", "Black Dot", "model=name", "White", "(none)"]
    assert [sum(int(row[column]) for row in themes) for column in range(2, 9)] == list(map(int, totals[2:]))
    assert sum(row["White"] for row in rows("crosstab", "model", "--shares")[:-1]) == pytest.approx(1)
    assert max(map(len, command("crosstab", "date", COLUMNS="90").stdout.splitlines())) <= 90


@pytest.mark.parametrize("of", ["themes", "topics", "terms"])
def test_trends(brute, of):
    brute.check_trend(of, "auto", MONTH)


def test_what_rises_is_listed_once(store):
    rising = [row["name"] for row in trend(store, "terms").changes if row["direction"] == "rising"]
    assert len(rising) == 1
    assert rising[0] in ("comet", "orbit", "tail", "telescope", "nucleus", "halley")


def test_a_trend_shows_its_gaps_and_what_it_leaves_out(brute, command, rows):
    assert [row["period"] for row in rows("trend", "--of", "terms", "Otter") if row["share"] is None] == [
        *("2020-07", "2020-08")
    ]
    assert f"{brute.written['date'].null_count()} documents" in command("trend", "1").stderr
    with pytest.raises(InputError, match="have no dates"):
        trend(brute.store, where="desk=none")


def test_a_topic_in_a_part_and_by_a_field(brute, command):
    id = find_topics(brute.store)[0]["id"]
    tagged = brute.frame.join(brute.links("topics").filter(group=id), on="id").filter("paid")
    for ascending in False, True:
        found = describe_topic(brute.store, id, 1000, where="paid=true", order_by="Rating", ascending=ascending)
        assert found["documents"] == len(tagged) == sum(row["documents"] for row in found["trend"]) + found["undated"]
        expected = tagged["rating"].sort(descending=not ascending, nulls_last=True).to_list()
        assert [row["value"] for row in found["best_documents"]] == expected
    assert "rating: 5" in command("topic", id, "--order-by", "rating").stdout


def test_neighbors_in_a_part(brute, rows):
    both = brute.frame.filter("paid", col("text").str.contains("otter,"), col("text").str.contains("mud,"))
    found = {row["term"]: row["support"] for row in rows("neighbors", "otter", "--where", "paid=true")}
    assert found["mud"] == len(both)


def test_exported_documents_have_their_themes_and_topics(brute, command, tmp_path):
    command("export", "documents", tmp_path / "d.parquet", "--theme", "2", "--where", "price>9", "--order-by", "price")
    table = pl.read_parquet(tmp_path / "d.parquet")
    expected = brute.frame.join(brute.links("themes").filter(group="2"), on="id").filter(col("price") > 9)
    assert table["id"].equals(expected.sort("price", "position", descending=[True, False])["id"])
    themes = {row["id"]: row["name"] for row in ask(brute.store, "themes")}
    for row in table.to_dicts():
        placed = sorted(brute.links("themes").filter(id=row["id"])["group"])
        assert [row["theme_1"], row["theme_2"], row["theme_2_name"]] == [*placed, themes[placed[-1]]]
        tags = ask(brute.store, "document_topics", document=row["id"])
        assert (row["topics"], row["topic_ids"]) == ([t["name"] for t in tags], [t["id"] for t in tags])


@pytest.mark.parametrize(("what", "key", "count"), [("terms", "name", "df"), ("themes", "id", "documents")])
def test_exports_count_in_the_part(brute, command, tmp_path, what, key, count):
    command("export", what, tmp_path / "t.jsonl", "--where", "desk=cars")
    found = map(json.loads, (tmp_path / "t.jsonl").read_text().splitlines())
    assert {row[key]: row[count] for row in found if row[count]} == brute.counts(what, col("desk") == "cars")


def test_no_library_query_lists_a_document_outside_the_part(brute):
    outside, part = set(brute.frame.filter(~col("paid"))["id"]), select(brute.store, "paid=true")
    examples = {"topic": find_topics(brute.store)[0]["id"], "term": "bank", "theme": "1", "field": "desk"}
    for name in "topic_documents", "topic_documents_by", "term_documents", "theme_documents":
        given = {key: examples[key] for key, parameter in library.query(name).parameters.items() if parameter.required}
        found = ask(brute.store, name, within=part, **given)
        assert found
        assert outside.isdisjoint(row.get("document") or row["id"] for row in found)


def test_every_library_query_runs_in_a_part(store):

    part = select(store, "price>0")
    scripts = {name: inside(store, part, script) for name, script in browser.favorites(store).items()}
    answered = {name for name, (cypher, given) in scripts.items() if "$" in cypher and store.read(cypher, **given)}
    assert answered >= {"topics", "senses", "terms", "themes", "contents", "typical_topics", "topic_trend", "pyramid"}


def test_the_users_cypher_gets_the_part(brute, rows):
    cypher = "MATCH (d:Document) WHERE d.position IN $within RETURN count(*) AS n"
    assert rows("query", cypher, "--where", "paid=true") == [{"n": brute.frame["paid"].sum()}]
    with pytest.raises(InputError, match="within"):
        rows("query", "RETURN 1", "--where", "paid=true")
    with pytest.raises(InputError, match="Its values are: cars"):
        rows("query", "typical_topics", "--param", "field=desk", "--param", "value=sport")


@pytest.mark.parametrize(
    ("of", "field", "operator", "value", "against"),
    [
        ("terms", "desk", "=", " Cars", ""),
        ("topics", "date", ">=", "2021-07", ""),
        ("themes", "desk", "!=", "river", ""),
        ("terms", "desk", "=", "cars", "comets"),
    ],
)
def test_the_library_compares_as_the_command_does(store, of, field, operator, value, against):
    expected = compare(store, f"{field}{operator}{value}", against and f"{field}={against}", of, limit=ALL).rows
    found = ask(store, "compare", of=of, field=field, operator=operator, value=value, against=against, limit=ALL)
    assert len(found) == len(expected) > 0
    by_id = {row["id"]: row for row in expected}
    for row in found:
        assert row == {
            key: pytest.approx(v, rel=1e-5) if type(v) is float else v for key, v in by_id[row["id"]].items()
        }


def test_the_library_counts_as_the_commands_do(store):
    found = ask(store, "topics_where", field="rating", operator="<=", value="2")
    assert found == [{key: row[key] for key in found[0]} for row in find_topics(store, where="rating<=2")]
    table = crosstab(store, "shelves")
    assert {
        (r["id"], r["value"] or "(none)", r["documents"], r["total"]) for r in ask(store, "crosstab", field="shelves")
    } == {
        (group["id"], *cell)
        for group in table.groups
        for cell in zip(table.values, group["counts"], table.totals, strict=True)
        if group["id"] and cell[1]
    }
    expected = trend(store, "terms", ["otter"], period="month")
    *periods, undated = ask(store, "trend", of="terms", name="otter", period="month")
    assert [(str(row["start"])[:7], row["documents"], row["share"]) for row in periods] == [
        (row["period"], row["documents"], row["share"]) for row in expected.series
    ]
    assert (undated["start"], undated["total"]) == (None, expected.undated)


def test_the_library_orders_a_topics_documents_by_a_field(store):
    found = ask(store, "topic_documents_by", topic=find_topics(store)[0]["id"], field="price", limit=ALL)
    assert [row["value"] for row in found] == sorted((row["value"] for row in found), reverse=True) != []


def test_a_search_over_time(brute, rows):
    found = rows("trend", "--search", "otter NOT mud", "--where", "paid=false", "--period", "year")
    text = col("text").str.to_lowercase()
    hits = brute.frame.filter(text.str.contains("otter"), ~text.str.contains("mud"), ~col("paid"))
    assert [row["documents"] for row in found] == [(hits["date"].dt.year() == year).sum() for year in (2020, 2021)]
