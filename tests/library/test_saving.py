"""A model in a file."""

import io
import json
import os
import pickle
import subprocess
import sys
from dataclasses import fields, is_dataclass
from zipfile import ZipFile

import numpy as np
import polars as pl
import pytest

import cooc_graph
from cooc_graph import InputError
from cooc_graph.saving.archive import VERSION
from tests.library.saved.make import FOLDER, answers
from tests.store.planted import AWKWARD, records

SMALL = FOLDER / "format1.cooc"


def plain(value):
    """All that is in a model, however deep, in a form that `==` compares. So a field that is not saved shows."""
    if is_dataclass(value):
        return {spec.name: plain(getattr(value, spec.name)) for spec in fields(value)}
    if isinstance(value, np.ndarray):
        return value.dtype.kind, value.tolist()
    if isinstance(value, pl.DataFrame):
        return value.schema, value.rows()
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    return (type(value), [*map(plain, value)]) if isinstance(value, list | tuple) else value


def rewritten(path, **changed):
    """The small model, with these members in place of its own, or with None without them."""
    with ZipFile(SMALL) as original, ZipFile(path, "w") as copy:
        for name in original.namelist():
            if (content := changed.get(name, original.read(name))) is not None:
                copy.writestr(name, content)
    return path


@pytest.mark.parametrize(
    "settings",
    [{}, {"preset": "paper", "themes": False}, {"passage_length": 4}, {"embeddings": np.tile(np.eye(8), (20, 1))}],
    ids=["default", "paper", "passages", "vectors"],
)
def test_everything_comes_back(tmp_path, settings):
    rows = [
        record | {name: values[row % 5] for name, values in AWKWARD.items()}
        for row, record in enumerate(records(160, range(8)))
    ]
    model = cooc_graph.fit(rows, **settings)
    model = model.rename(model.topics[0], "Één 🙂").hide(model.topics[1])
    model.save(tmp_path / "model")
    loaded = cooc_graph.load(str(tmp_path / "model"))
    assert plain((loaded, loaded.tags)) == plain((model, model.tags))


def test_another_process_gives_the_same_tags_and_themes(model, tmp_path):
    model.save(path := tmp_path / "model.cooc")
    answer = "ascii((model.tag(texts), model.themes.place(texts), model.document_table().rows()))"
    script = (
        "import sys, cooc_graph; model = cooc_graph.load(sys.argv[1]);"
        f"texts = model.documents.texts.str.head(200)[::30]; print({answer})"
    )
    env = os.environ | {"PYTHONHASHSEED": "5"}
    printed = subprocess.run([sys.executable, "-c", script, path], env=env, capture_output=True, text=True, check=True)
    expected = eval(answer, {"model": model, "texts": model.documents.texts.str.head(200)[::30]})
    assert printed.stdout.strip() == expected


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_every_earlier_format_opens(version):
    expected = json.loads((FOLDER / f"format{version}.json").read_text())
    assert answers(cooc_graph.load(FOLDER / f"format{version}.cooc")) == expected


def test_the_documents_can_be_left_out(tmp_path):
    model = cooc_graph.load(SMALL)
    model.save(tmp_path / "model", documents=False)
    loaded = cooc_graph.load(tmp_path / "model")
    assert loaded.documents is None
    assert loaded.tag(model.documents) == model.tag(model.documents)


def test_a_save_that_fails_leaves_the_old_file(tmp_path):
    (path := tmp_path / "model").write_text("old")
    with pytest.raises(TypeError):
        cooc_graph.load(SMALL).revised(is_stale=object()).save(path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize("content", [b"", b"id,text\n", pickle.dumps([1]), b"PK\x05\x06" + bytes(18)])
def test_a_foreign_file(tmp_path, content):
    (tmp_path / "a").write_bytes(content)
    with pytest.raises(InputError, match="not a saved model"):
        cooc_graph.load(tmp_path / "a")
    with pytest.raises(InputError, match="no file"):
        cooc_graph.load(tmp_path)


def test_a_newer_file(tmp_path):
    with pytest.raises(InputError, match=r"newer release.*Upgrade"):
        cooc_graph.load(rewritten(tmp_path / "a", **{"cooc-graph-model.json": json.dumps({"version": VERSION + 1})}))


def test_damage_is_never_passed_over(tmp_path):
    whole, expected, causes = SMALL.read_bytes(), plain(cooc_graph.load(SMALL)), []
    for place in range(100, len(whole), len(whole) // 100):
        for damaged in whole[:place], whole[:place] + bytes([whole[place] ^ 4]) + whole[place + 1 :]:
            (tmp_path / "a").write_bytes(damaged)
            try:
                assert plain(cooc_graph.load(tmp_path / "a")) == expected  # Such as in a member's date.
            except InputError as error:
                causes.append(str(error))
    assert len(causes) > 150
    assert all("is damaged" in cause for cause in causes)


def test_a_pickled_array_is_refused(tmp_path):
    np.save(pickled := io.BytesIO(), np.array([{}]))
    with pytest.raises(InputError, match="damaged"):
        cooc_graph.load(rewritten(tmp_path / "a", **{"graph/df.npy": pickled.getvalue()}))
