"""What a search means, with no server."""

import subprocess
import sys
from random import Random

import polars as pl
import pytest

from cooc_graph.errors import InputError
from cooc_graph.search import parse
from tests.search.plain_scan import generated_query, generated_texts, scan, typed


@pytest.mark.parametrize(
    ("given", "read"),
    [
        ("cuba and spain", "cuba and spain"),
        ("cuba AND spain AND NOT war", "cuba spain NOT war"),
        ("Cuba?", "cuba"),
        ("“not working”", '"not working"'),
        ('"NOT" "OR"', "not or"),
        ('5" screen', "5 screen"),
        ("(cuba OR spain) war", "cuba OR spain war"),
        ("NOT a OR b c", "c NOT a NOT b"),
        ("israel's immigra* wom*n *ism", '"israel s" immigra* "wom n" ism'),
        ("text:war~2 +a -b /c.*/ \\", '"text war 2" a b c'),
        ("中国经济* iPhone手机", '中国经济 "iphone 手机"'),
        ("Łódź Ærø", "lodz aero"),
    ],
)
def test_how_a_search_is_read(given, read):
    assert str(parse(given)) == read


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("", "no letters"),
        ('* ? ""', "no letters"),
        ("OR cuba", "OR needs"),
        ("cuba OR", "OR needs"),
        ("cuba NOT ?", "NOT needs"),
        ("a OR NOT b", "cannot follow OR"),
        ("a " * 201, "201 words"),
        ("a" * 5001, "5,001 characters"),
    ],
)
def test_a_search_that_cannot_be_read(given, message):
    with pytest.raises(InputError, match=message):
        parse(given)


def test_hits_equal_a_plain_scan():
    random = Random(0)
    texts, found = generated_texts(random, 100), 0
    for _ in range(100):
        query = generated_query(random)
        expected = scan(texts, *query)
        assert parse(typed(*query)).mask(pl.Series(texts)) == expected, query
        found += any(expected)
    assert found > 50


@pytest.mark.parametrize(
    ("query", "text", "found"),
    [
        ("israel NOT army", "Israel's army, Israeli ISRAEL", ["Israel", "ISRAEL"]),
        ("cafe strasse", "Die Straße am Cafe\u0301.", ["Straße", "Cafe\u0301"]),
        ('hard OR "hard driv*"', "Hard-\nDrives are hard", ["Hard-\nDrives", "hard"]),
        ("经济 iphone", "中国经济和iPhone手机，经，济", ["经济", "iPhone"]),
        ("경제", "\u1100\u1167\u11bc\u110c\u1166\u1100\u1161", ["\u1100\u1167\u11bc\u110c\u1166"]),
    ],
)
def test_spans_are_places_in_the_text_as_it_was_written(query, text, found):
    assert [text[start:end] for start, end in parse(query).spans(text)] == found


def test_the_language_loads_no_heavy_library():
    code = "import sys, cooc_graph.search; print(sys.modules.keys() & {'polars', 'numba', 'numpy'})"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
