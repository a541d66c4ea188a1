"""A model keeps the documents that it was fitted on."""

from datetime import date

import pandas as pd
import polars as pl
import pytest

import cooc_graph
from cooc_graph import InputError

TEXTS = ["battery, charger, cable", "pasta, tomato, basil", "violin, cello, flute"]


def documents(source, **options):
    return cooc_graph.fit(source, themes=False, **options).documents.frame


@pytest.mark.parametrize("shape", [pl.DataFrame, pd.DataFrame, lambda columns: iter(pl.DataFrame(columns).to_dicts())])
def test_ids_and_fields_are_kept(shape):
    columns = {"key": ["x", "y", "z"], "said": TEXTS, "stars": [1, 2, 5], "when": ["1/2/2024"] * 3}
    frame = documents(shape(columns), id_field="key", text_field="said", date_field="when", date_order="dmy")
    assert frame.select("id", "text", "stars", "date").row(2) == ("z", TEXTS[2], 5, date(2024, 2, 1))


def test_a_file_keeps_its_ids(tmp_path):
    pl.DataFrame({"id": ["007", "008", "009"], "text": TEXTS}).write_csv(path := tmp_path / "a.csv")
    assert documents(path)["id"].to_list() == ["007", "008", "009"]
    with pytest.raises(InputError, match="no field 'key'"):
        documents(path, id_field="key")


@pytest.mark.parametrize(
    ("source", "ids"),
    [
        (pd.DataFrame({"text": TEXTS}), ["0", "1", "2"]),
        (pd.DataFrame({"text": TEXTS}).iloc[[2, 0]], ["2", "0"]),
        (pd.DataFrame({"text": TEXTS, "sku": list("abc")}).set_index("sku"), ["a", "b", "c"]),
        (pd.DataFrame({"text": TEXTS, "id": list("abc")}, index=[7, 8, 9]), ["a", "b", "c"]),
        (pd.Series(TEXTS, index=[4, 4, 5]), ["4", "4#2", "5"]),
    ],
)
def test_a_pandas_index_gives_the_ids_unless_a_field_does(source, ids):
    assert documents(source)["id"].to_list() == ids


def test_bare_texts_keep_their_order_and_need_no_text_field():
    assert documents(iter([*TEXTS, None]), text_field="body")["text"].to_list() == [*TEXTS, ""]
