"""Codes in Python, with no server."""

import json
import random

import numpy as np
import polars as pl
import pytest
from scipy.stats import binomtest

import cooc_graph
from cooc_graph import InputError
from cooc_graph.codes.estimates import estimate, wilson
from tests.codes.planted import KIND, RECORDS, TEXTS, having, of_kind
from tests.themes.planted import titles


def members(model, name):
    return set(model.codes.links().filter(code=name)["id"])


def in_theme(model, id):
    return set(model.document_table().filter(pl.col(f"theme_{id.count('.') + 1}") == id)["id"])


def f1(found, true):
    return 2 * len(found & set(true)) / (len(found) + len(true))


def test_each_kind_of_rule(model, coded):
    assert members(coded, "First theme") == in_theme(model, "1")
    assert members(coded, "Topic") == {RECORDS[row]["id"] for row in model.tags.document[model.tags.topic == 0]}
    assert members(coded, "Yeast") == having("yeast") - {min(having("yeast"))}
    assert f1(members(coded, "Soup"), of_kind("soup")) > 0.9
    assert f1(members(coded, "Crime"), of_kind("crime")) > 0.8
    links = coded.codes.links()
    assert links.filter(id="odd").rows() == [("odd", "Crime", 1.0, "example")]
    assert links.filter(id="blank").is_empty()
    assert links["score"].is_between(0, 1, closed="right").all()
    assert set(links["reason"].str.split(" ").list.first()) == {"theme", "topic", "search:", "example", "like"}


def test_a_draft_gives_the_themes_and_rows_of_one_name_are_merged(model):
    draft = model.draft_codebook()
    assert [row["documents"] for row in model.with_codes(draft).codes.summary().codes] == draft["documents"].to_list()
    for theme, passage in draft.select("themes", "passage 1").rows():
        assert passage[1:].partition("]")[0] in in_theme(model, theme)
    merged = model.with_codes(draft[1:3].with_columns(name=pl.Series(["Both", "both "])))
    assert members(merged, "Both") == in_theme(model, "1.2") | in_theme(model, "2.1")
    assert model.with_themes(None).draft_codebook()["topics"].to_list() == [t.id for t in model.main_topics[:30]]


def test_a_draft_keeps_a_tenth_theme_apart_from_the_first():
    subjects = [[f"{a}o{b}i{c}a" for c in "bdfg"] for a in "kl" for b in "bdfgklmnpr"]
    chance = random.Random(0)
    texts = [
        " ".join([*chance.sample(words, 3), *[words[0][0] + "uzu", words[0][0] + "eze"] * 2]) for words in subjects * 25
    ]
    model = cooc_graph.fit(texts, branching=(2, 10))
    draft = model.draft_codebook()
    assert {"1.1;", "1.2", "1.10;"} <= set(draft["themes"])
    as_numbers = [
        row | {"themes": row["themes"] if ";" in row["themes"] else float(row["themes"])} for row in draft.to_dicts()
    ]
    assert [row["documents"] for row in model.with_codes(as_numbers).codes.summary().codes] == draft[
        "documents"
    ].to_list()


@pytest.mark.parametrize("kinds", [["bread"] * 3, ["estate"] * 3, ["soup", "stars", "crime"]])
def test_a_lone_code_leaves_the_other_documents_alone(model, kinds):
    lone = model.with_codes([{"name": "A", "examples": [of_kind(kind)[n] for n, kind in enumerate(kinds)]}])
    assert f1(members(lone, "A"), [id for id in KIND if KIND[id] in kinds]) > 0.9


def test_an_example_or_two_beside_a_search_only_stand(model):
    row = {"name": "A", "search": "comet"}
    few, more = (model.with_codes([row | {"examples": of_kind("soup")[:count]}]) for count in (2, 3))
    assert members(few, "A") == having("comet").union(of_kind("soup")[:2])
    assert members(more, "A").intersection(of_kind("soup")[3:])


def test_an_example_that_shares_no_word_stands_alone(model):
    assert members(model.with_codes([{"name": "A", "examples": "odd; blank"}]), "A") == {"odd", "blank"}


def test_counter_examples_teach(model):
    examples = [*of_kind("soup")[:8], *of_kind("bread")[:5]]
    wide = model.with_codes([{"name": "A", "examples": examples}])
    wrong = sorted(members(wide, "A").intersection(of_kind("bread")[5:]))
    narrow = model.with_codes([{"name": "A", "examples": examples, "not": wrong[::2]}])
    assert members(narrow, "A") >= set(examples)
    assert members(narrow, "A").isdisjoint(wrong[::2])
    assert len(members(narrow, "A").intersection(wrong[1::2])) < len(wrong[1::2]) / 2
    with pytest.raises(InputError, match="both an example of 'A' and not"):
        model.with_codes([{"name": "A", "examples": "d1", "not": "d1"}])


def test_vectors_find_what_shares_no_word():
    chance = np.random.default_rng(0)
    groups = chance.integers(4, size=len(TEXTS))
    vectors = np.eye(4, 16)[groups] + chance.normal(0, 0.05, (len(TEXTS), 16))
    model = cooc_graph.fit(RECORDS[:-2], themes=False, embeddings=vectors)
    ids = [[f"d{row}" for row in np.flatnonzero(groups == group)] for group in range(4)]
    coded = model.with_codes([{"name": f"G{group}", "examples": some[:5]} for group, some in enumerate(ids)])
    assert min(f1(members(coded, f"G{group}"), some) for group, some in enumerate(ids)) > 0.9
    assert coded.codes.code(["zebra"], embeddings=np.eye(4, 16)[2:3])[0][0][0] == "G2"
    with pytest.raises(InputError, match="this corpus has none like them"):
        cooc_graph.fit(TEXTS[:50], themes=False).with_codes(coded.codes.rules)


def test_a_text_gets_the_same_codes_whenever_it_comes(coded):
    decided, links = coded.codes.rules.decided(), coded.codes.links()
    records = [record for record in RECORDS[::7] if record["id"] not in decided]
    expected = [links.filter(id=record["id"]).drop("id").rows() for record in records]
    assert coded.codes.code(records) == expected
    assert coded.codes.code(records[:1]) == expected[:1]
    assert coded.codes.code([{"id": "odd", "text": "zebra"}]) == [[]]


def test_theme_ids_keep_their_meaning(model, coded, book):
    others = cooc_graph.build_themes(RECORDS, branching=6)
    again = coded.with_themes(others)
    assert in_theme(again, "1") != in_theme(model, "1")
    assert members(again.with_codes([book[0] | {"name": "Renamed"}]), "Renamed") == in_theme(model, "1")
    assert members(again.with_codes(book[:1], fresh=True), "First theme") == in_theme(again, "1")
    added = [model.draft_codebook().row(0, named=True), {"name": "Added", "themes": "2"}]
    assert members(again.with_codes(added), "Added") == in_theme(model, "2")
    draft = again.draft_codebook()
    assert members(again.with_codes(draft), draft["name"][0]) == in_theme(again, "1")
    with pytest.raises(InputError, match="row 1, column themes: the themes have changed since this row was drafted"):
        model.with_themes(others).with_codes(model.draft_codebook())


def test_codes_are_saved_and_carried(coded, tmp_path):
    coded.save(tmp_path / "model")
    assert cooc_graph.load(tmp_path / "model").codes.links().equals(coded.codes.links())
    coded.codes.save(path := tmp_path / "codes.json")
    texts, labels = titles(120, seed=1)
    later = [{"id": f"d{number}", "text": text} for number, text in enumerate(texts)]
    carried = cooc_graph.fit(later, themes=False).with_codes(path)
    assert carried.codes.links().drop("id").rows() == [code for codes in coded.codes.code(later) for code in codes]
    assert "example" not in carried.codes.links()["reason"]
    assert f1(members(carried, "Soup"), [f"d{n}" for n, (_, kind) in enumerate(labels) if kind == "soup"]) > 0.8
    text = path.read_text()
    for damaged, problem in (text[:999], "damaged"), (json.dumps(json.loads(text) | {"cooc-graph codes": 9}), "newer"):
        path.write_text(damaged)
        with pytest.raises(InputError, match=problem):
            coded.with_codes(path)


def test_the_summary_and_the_table(model):
    coded = model.with_codes(
        [{"name": "Text", "search": "comet; star"}, {"name": "B", "search": "orbit"}, {"name": "C"}]
    )
    first, second, summary = having("comet") | having("star"), having("orbit"), coded.codes.summary()
    assert [(row["documents"], row["share"]) for row in summary.codes] == [
        (n, n / 451) for n in (len(first), len(second), 0)
    ]
    assert (summary.uncoded, summary.several) == (451 - len(first | second), len(first & second))
    assert [row["documents"] for row in summary.overlaps] == [len(first & second)]
    assert summary.terms[0].uncoded == len(having(summary.terms[0].name) - first - second) > 50
    table = coded.codes.table()
    assert table.columns == ["id", "name", "date", "wave", "text", "code: Text", "B", "C"]
    assert table["B"].to_list() == [None if r["id"] == "blank" else int(r["id"] in second) for r in RECORDS]


def marked(sample):
    marks = [
        pl.when(pl.col("id").is_in(of_kind(name.lower()))).then(pl.lit("x")).alias(name) for name in ("Soup", "Crime")
    ]
    is_neither = pl.col("Soup").is_null() & pl.col("Crime").is_null()
    return sample.select("id", *marks).with_columns(pl.when(is_neither).then(1).alias("no code"))


def test_marking_every_document_gives_the_truth(coded):
    sample, decided = coded.codes.sample(10_000), coded.codes.rules.decided()
    assert set(sample["id"]) == set(KIND) - decided
    soup = coded.codes.check(marked(sample)).row(0, named=True)
    found, true = members(coded, "Soup") - decided, set(of_kind("soup")) - decided
    assert soup["precision_low"] == soup["precision_high"] == len(found & true) / len(found)
    assert soup["recall_low"] == soup["recall_high"] == len(found & true) / len(true)
    assert soup["corrected_low"] == soup["corrected_high"] == len(true) + 6


def test_marks_are_examples_only_if_asked_and_then_not_evidence(model, coded, book):
    first, second = marked(coded.codes.sample(60)), marked(coded.codes.sample(100))
    taught = model.with_codes(book, marks=first)
    assert members(taught, "Soup").intersection(first["id"]) == set(first.filter(Soup="x")["id"])
    with pytest.raises(InputError, match="All the marked documents are now examples"):
        taught.codes.check(first)
    assert [each.codes.check(second)["sample"][0] for each in (coded, taught)] == [100, 40]
    assert set(taught.codes.sample(100)["id"]).isdisjoint(first["id"])


@pytest.mark.parametrize(
    ("rows", "problem"),
    [
        ([{"id": "d1", "Soup": None}], "no marks yet"),
        ([{"id": "d1", "Soup": "maybe"}], "row 1, column Soup: 'maybe' is not a mark"),
        ([{"id": "d1", "Soup": "x", "no code": "x"}], "has a code too"),
        ([{"id": "d1", "Soup": 1}] * 2, "row 2, column id"),
        ([{"id": "d1", "Stew": 1}], "no column with a code's name"),
    ],
)
def test_bad_marks(coded, rows, problem):
    with pytest.raises(InputError, match=problem):
        coded.codes.check(rows)


def test_intervals():
    for hits, trials in (0, 7), (3, 9), (40, 40):
        assert wilson(hits, trials, 0)[1:] == pytest.approx(
            binomtest(hits, trials).proportion_ci(method="wilson"), abs=1e-6
        )
    chance, ids = random.Random(0), list(map(str, range(2000)))
    coded, true = set(ids[:200]), set(ids[60:340])
    samples = (set(chance.sample(ids, 200)) for _ in range(300))
    rows = [estimate(coded, true & sample, sample, len(ids), 0) for sample in samples]
    for measure, truth in ("precision", 0.7), ("recall", 0.5), ("corrected", 280):
        assert 0.9 < np.mean([row[f"{measure}_low"] <= truth <= row[f"{measure}_high"] for row in rows]) < 0.995
