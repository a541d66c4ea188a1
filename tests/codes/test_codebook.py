"""Codebooks as spreadsheets leave them."""

import json
from datetime import date

import pandas as pd
import polars as pl
import pytest
import xlsxwriter

from cooc_graph import InputError
from cooc_graph.codes.codebook import read_codebook
from cooc_graph.codes.ids import Ids

THEMES = Ids("theme", ["1", "2", "1.2", "2.1", "2.2", "2.10", "3.10"], "Look it up.")
DOCUMENTS = Ids("document", ["17", "007", "08", "8", "a;b", "=1+1", "1234567890123456789"], "Look it up.")


@pytest.fixture
def saved(tmp_path):
    """Writes text as it is, or rows as a workbook, and reads the file as a codebook."""

    def save(contents, suffix="csv", encoding="utf-8"):
        path = tmp_path / f"book.{suffix if isinstance(contents, str) else 'xlsx'}"
        if isinstance(contents, str):
            path.write_bytes(contents.encode(encoding))
        else:
            with xlsxwriter.Workbook(path, {"default_date_format": "d-mmm"}) as book:
                sheet = book.add_worksheet()
                for number, row in enumerate(contents):
                    sheet.write_row(number, 0, row)
        return read_codebook(path)

    return save


def test_every_form_of_a_table_reads_alike(saved):
    rows = [
        {"name": "Café", "themes": "1; 2.2", "search": '"a; b" OR c; d'},
        {"name": "Two", "themes": None, "search": None},
    ]
    forms = [
        saved(
            '\ufeffName,Themes,search,my notes\r\nCafé,1; 2.2,"""a; b"" OR c; d",x\r\n,,,\r\nTwo,,,\r\n,,,a note\r\n'
        ),
        saved('name;theme;search\nCafé;"1; 2.2";"""a; b"" OR c; d"\nTwo;;\n', encoding="cp1252"),
        saved('name\tthemes\tsearch\nCafé\t1, 2.2\t"""a; b"" OR c; d"\nTwo\n', "tsv", "utf-16"),
        saved("\n".join(map(json.dumps, [rows[0] | {"themes": [1, "2.2"]}, {"name": "Two"}])), "jsonl"),
        saved([["My codebook"], [], [None, *rows[0]], *([None, *row.values()] for row in rows)]),
        *map(read_codebook, [rows, pl.DataFrame(rows), pd.DataFrame(rows)]),
    ]
    for form in forms:
        read = [(row.name, THEMES.in_cell(row.themes), row.searches) for row in form]
        assert read == [("Café", ["1", "2.2"], ['"a; b" OR c', "d"]), ("Two", [], [])]


@pytest.mark.parametrize(
    ("value", "ids"),
    [(2, ["2"]), (1.2, ["1.2"]), (3.1, ["3.10"]), ("2.1", ["2.1"]), ("2.10", ["2.10"]), ("2.1;", ["2.1"])],
)
def test_theme_ids_in_a_workbook(saved, value, ids):
    assert THEMES.in_cell(saved([["name", "themes"], ["A", value]])[0].themes) == ids


@pytest.mark.parametrize(
    ("contents", "problem"),
    [
        ([["name", "themes"], [], ["A", 2.1]], "2.1 could be the theme 2.1 or 2.10"),
        ("name,themes\n\nA,2.1\n", "2.1 could be the theme 2.1 or 2.10"),
        ([["name", "themes"], [], ["A", date(2027, 1, 2)]], "has made a date of it"),
        ("name,themes\n\nA,02. Jan\n", "A spreadsheet may have altered it"),
        ("name;themes\n\nA;2,1\n", "A spreadsheet may have altered it"),
        ("name,themes\n\nA,1; 9\n", "no theme with the id '9'. Look it up"),
        ("name,themes\n\nA,#NAME?\n", "is a spreadsheet's error"),
        ("name,search\n\nA,tax OR\n", "OR"),
        ("themes,name\n\n1,\n", "has no name"),
    ],
)
def test_an_error_names_its_cell(saved, contents, problem):
    with pytest.raises(InputError, match=rf"book\.\w+, row 3, column \w+ \(cell B3\): .*{problem}"):
        THEMES.in_cell(saved(contents)[0].themes)


def test_document_ids(saved):
    def examples(value):
        return DOCUMENTS.in_cell(saved([["name", "examples"], ["A", value]])[0].examples)

    assert [examples(value) for value in (17, 7, "8", "a;b", "'=1+1")] == [["17"], ["007"], ["8"], ["a;b"], ["=1+1"]]
    assert examples("08;\n17; 17") == ["08", "17"]
    assert DOCUMENTS.in_cell(saved("name,examples\nA,17.0\n")[0].examples) == ["17"]
    with pytest.raises(InputError, match="8 could be the document 08 or 8"):
        examples(8)
    with pytest.raises(InputError, match="may have altered it"):
        examples(1234567890123456789)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("", "no column 'name'"),
        ("code,themes\nA,1\n", "no column 'name'"),
        ("name,themes\n", "has no codes"),
        ("name,exampels\nA,1\n", "meant for 'examples'"),
        ("name,theme,themes\nA,1,2\n", "Delete or rename one"),
        ("name,not,not\nA,1,2\n", "two columns 'not'"),
        ("name,themes\nA,1\nB,1,2\nC,2\n", "row 3 has more cells"),
        ("name\n" + "\n".join(f"c{n}" for n in range(501)), "over the limit of 500"),
    ],
)
def test_a_table_that_is_no_codebook(saved, text, problem):
    with pytest.raises(InputError, match=problem):
        saved(text)
