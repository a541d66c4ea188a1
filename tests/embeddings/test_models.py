"""Finding and running models. The model is the real one; only the hub that fails is our own."""

import json
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import onnxruntime
import polars as pl
import pytest
import tokenizers
from typer.main import get_command

from cooc_graph import CoocGraphError, InputError, fit, parallel
from cooc_graph.cli.app import app
from cooc_graph.corpus.reading import read_documents
from cooc_graph.embeddings import vectors
from cooc_graph.embeddings.encoder import WINDOW, encoder_of, windows
from cooc_graph.embeddings.models import find_model, model_files
from cooc_graph.embeddings.source import ENGLISH, MULTILINGUAL
from cooc_graph.embeddings.vectors import embed, embeddings_of
from tests.embeddings.planted import requests

GERMAN = "Die Karte ist noch nicht angekommen, und ich warte auf sie seit einer Woche."
ENGLISH_TEXT = "The card has not come, and I have been waiting for it for a week."


def embedded(*texts, source=ENGLISH):
    return embed(source, pl.Series(texts, dtype=pl.String))


def token_vectors(text):
    """The model's output, by the plain use of its libraries."""
    files = model_files(ENGLISH)
    ids = np.array([tokenizers.Tokenizer.from_file(files.tokenizer).compile().encode(text, padding=None).ids])
    inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
    return onnxruntime.InferenceSession(files.network).run(None, inputs)[0][0]


def test_a_vector_depends_on_its_text_alone():
    texts = [*requests(70)[0], "", " \n", "https://example.org/a", ENGLISH_TEXT * 40, "[SEP] \0"]
    with parallel.using(3):
        together = embedded(*texts)
    with parallel.using(1):
        assert np.array_equal(together, np.vstack([embedded(text) for text in texts]))
    assert together.dtype == np.float32
    assert np.linalg.norm(together, axis=1) == pytest.approx([float(bool(text.strip())) for text in texts], abs=1e-6)
    assert embedded().shape == (0, 384)


@pytest.mark.parametrize(
    ("config", "pool"),
    [
        (None, lambda tokens: tokens.mean(axis=0)),
        ({"pooling_mode_cls_token": True, "pooling_mode_mean_tokens": False}, lambda tokens: tokens[0]),
        ({"pooling_mode": "max", "include_prompt": True}, lambda tokens: tokens.max(axis=0)),
    ],
)
def test_pooling_is_as_the_model_says(model_folder, config, pool):
    if config:
        (model_folder / "1_Pooling").mkdir()
        (model_folder / "1_Pooling" / "config.json").write_text(json.dumps(config))
    expected = pool(token_vectors(ENGLISH_TEXT))
    [vector] = embedded(ENGLISH_TEXT, source=find_model(model_folder))
    assert vector == pytest.approx(expected / np.linalg.norm(expected), abs=1e-5)


def test_a_long_text_is_not_judged_by_its_opening():
    opening = "Thank you for your letter of last week, which we have read with care. " * 25
    space, cooking = (
        opening + body * 60 for body in ("The telescope saw a comet pass Jupiter. ", "Simmer the onions in butter. ")
    )
    cosines = embedded(space, cooking) @ embedded("astronomy", "a recipe").T
    assert cosines[0, 0] > cosines[1, 0] + 0.1
    assert cosines[1, 1] > cosines[0, 1] + 0.1


@pytest.mark.parametrize("length", [1, WINDOW, WINDOW + 1, 700, 5000, 10**6])
def test_windows_read_no_token_twice_and_reach_the_end(length):
    read = [token for window in windows(list(range(length))) for token in window]
    assert read == sorted(set(read))
    assert min(length, WINDOW) <= len(read) <= 32 * WINDOW
    assert read[0] == 0 and read[-1] >= 0.75 * (length - 1)


@pytest.mark.parametrize(
    ("texts", "language", "expected"),
    [
        ([ENGLISH_TEXT] * 20, None, ENGLISH),
        ([ENGLISH_TEXT] * 100 + [GERMAN] * 4, None, ENGLISH),
        ([ENGLISH_TEXT] * 16 + [GERMAN] * 4, None, MULTILINGUAL),
        ([GERMAN] * 20, None, MULTILINGUAL),
        ([GERMAN] * 20, "none", MULTILINGUAL),
        (["我的卡还没有到"] * 20, None, MULTILINGUAL),
        (["Karte"] * 20, "de", MULTILINGUAL),
    ],
)
def test_the_english_model_is_for_english_alone(texts, language, expected):
    assert vectors.default_model(pl.Series(texts), language) == expected


def test_a_hub_name_is_recorded_with_its_revision():
    found = embeddings_of(read_documents([ENGLISH_TEXT]), f"{ENGLISH.model}@main")
    assert (found.source.model, len(found.source.revision), found.source.dimensions) == (ENGLISH.model, 40, 384)
    assert found.vectors[0] @ embedded(ENGLISH_TEXT)[0] > 0.99


def test_a_folder_that_changed_or_went_is_noticed(model_folder):
    model = fit(requests(40)[0], embeddings=model_folder, themes=False)
    encoder_of.cache_clear()
    with (model_folder / "tokenizer.json").open("a") as file:
        file.write(" ")
    with pytest.raises(CoocGraphError, match="has changed"):
        model.tag(["late parcel"])
    model_folder.rename(model_folder.with_name("elsewhere"))
    with pytest.raises(CoocGraphError, match="is missing"):
        model.tag(["late parcel"])


def test_what_is_no_model(model_folder, tmp_path):
    (model_folder / "model_quantized.onnx").write_text("cut short")
    for asked, message in [
        (model_folder, "cannot be run"),
        (tmp_path, "has no onnx/model.onnx"),
        (tmp_path / "nothing", "is neither"),
        ("minilm", "is neither"),
        ("", "is neither"),
    ]:
        with pytest.raises(InputError, match=message):
            fit(["A text."], embeddings=asked)


def test_a_missing_extra(monkeypatch):
    encoder_of.cache_clear()
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(CoocGraphError, match=r"cooc-graph\[embeddings\]"):
        fit([ENGLISH_TEXT], embeddings=True)


@pytest.mark.parametrize(
    ("typed", "model", "paths"),
    [
        ("a.csv --embeddings", "auto", ["a.csv"]),
        ("--embeddings --replace a.csv", "auto", ["a.csv"]),
        ("--embeddings a.csv notes", "auto", ["a.csv", "notes"]),
        ("--embeddings notes --limit 3", "auto", ["notes"]),
        ("--embeddings owner/name a.csv", "owner/name", ["a.csv"]),
        ("--embeddings model a.csv", "model", ["a.csv"]),
        ("a.csv --embeddings notes", "notes", ["a.csv"]),
    ],
)
def test_the_flag_may_stand_alone(tmp_path, monkeypatch, typed, model, paths):
    monkeypatch.chdir(tmp_path)
    for name in "a.csv", "notes/1.txt", "model/tokenizer.json":
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    given = get_command(app).commands["run"].make_context("run", typed.split()).params
    assert (given["embeddings"], list(map(str, given["paths"]))) == (model, paths)


class Refusing(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.send_error(403)

    do_GET = do_HEAD


def test_a_failed_download(cli, tmp_path):
    (tmp_path / "texts.csv").write_text(f'text\n"{ENGLISH_TEXT}"\n')
    with HTTPServer(("127.0.0.1", 0), Refusing) as hub:
        threading.Thread(target=hub.serve_forever).start()
        env = {"HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}", "HF_HUB_CACHE": tmp_path / "cache"}
        try:
            # The flag stands before the file, which must not be taken for a model.
            arguments = "--embeddings", tmp_path / "texts.csv", "--workspace", tmp_path / "workspace"
            finished = cli("run", *arguments, env=env | {"NO_PROXY": "127.0.0.1"}, check=False)
        finally:
            hub.shutdown()
    assert finished.returncode == 1
    assert f"{ENGLISH.model} is not on this machine, and could not be downloaded" in finished.stderr
    assert "Traceback" not in finished.stderr
    assert not (tmp_path / "workspace").exists()
