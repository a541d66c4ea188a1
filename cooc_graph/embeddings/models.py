"""Find a model's files, in a folder or on the Hugging Face hub. The hub is told only which files are wanted."""

import json
import os
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from hashlib import file_digest, sha256
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from cooc_graph.embeddings.source import ENGLISH, MULTILINGUAL, VectorSource
from cooc_graph.errors import CoocGraphError, InputError, option
from cooc_graph.extras import require
from cooc_graph.progress import note

TOKENIZER = "tokenizer.json"
# In order of preference: a network in 8 bits is a quarter of the size, and more than twice as fast.
_NETWORKS = [
    folder + name
    for name in ("model_quantized.onnx", "model_quint8_avx2.onnx", "model.onnx")
    for folder in ("onnx/", "")
]
_POOLING = "1_Pooling/config.json"  # As Sentence Transformers writes it.
_POOLING_MODES = {"cls_token": "cls", "mean_tokens": "mean", "max_tokens": "max", "lasttoken": "lasttoken"}


class ModelFiles(NamedTuple):
    network: Path
    tokenizer: Path


def find_model(name: str | os.PathLike[str]) -> VectorSource:
    """The model in the folder `name`, or on the hub as `owner/model` or `owner/model@revision`.

    Its `dimensions` may be 0, as they show only when it is run.
    """
    folder = Path(name).expanduser()
    if os.path.isdir(folder) and name:  # noqa: PTH112  Unlike Path's, this takes a name of any length.
        source = _described(str(folder.resolve()), "", _files_in(folder), folder.joinpath)
        return replace(source, revision=_digest(folder, source.file))
    model, _, revision = str(name).partition("@")
    if not isinstance(name, str) or folder.is_absolute() or model.count("/") != 1 or model.startswith((".", "~")):
        raise InputError(
            f"{option('embeddings')} takes a model's folder, or its name on the Hugging Face hub, such as "
            f"{ENGLISH.model}. {str(name)!r:.200} is neither. Vectors of your own go in {option('embedding_field')}."
        )
    for known in ENGLISH, MULTILINGUAL:
        if model == known.model and revision in ("", known.revision):
            return known
    commit, files = _listing(model, revision or None)
    source = _described(model, commit, files, lambda file: _fetched(model, commit, file))
    for file in files:
        if file.startswith(source.file):  # A large network keeps its weights in a second file, as model.onnx_data.
            _fetched(model, commit, file)
    return source


def model_files(source: VectorSource) -> ModelFiles:
    """The very files that `source` records. They are downloaded unless they are on this machine."""
    model = source.model or ""
    if not source.is_folder:
        return ModelFiles(*(_fetched(model, source.revision, file) for file in (source.file, TOKENIZER)))
    files = ModelFiles(Path(model, source.file), Path(model, TOKENIZER))
    is_there = all(file.is_file() for file in files)
    if not (is_there and _digest(Path(model), source.file) == source.revision):
        raise CoocGraphError(
            f"The vectors were made by the model in {model}, which {'has changed' if is_there else 'is missing'}. "
            f"Put it back, or mine or fit again with {option('embeddings')}."
        )
    return files


def _described(model: str, revision: str, files: Collection[str], path_of: Callable[[str], Path]) -> VectorSource:
    network = next((file for file in _NETWORKS if file in files), None)
    if network is None or TOKENIZER not in files:
        raise InputError(
            f"The model {model} has no {TOKENIZER if network else 'onnx/model.onnx or model.onnx'}. "
            f"Give one in ONNX form, such as {ENGLISH.model}, or convert it with `optimum-cli export onnx`."
        )
    return VectorSource(0, model, revision, network, _pooling(path_of(_POOLING)) if _POOLING in files else "mean")


def _pooling(path: Path) -> str:
    try:
        config = json.loads(path.read_bytes())
        flags = [key.removeprefix("pooling_mode_") for key, on in config.items() if on is True and "mode" in key]
        modes = [_POOLING_MODES.get(flag, flag) for flag in flags] or [config.get("pooling_mode", "mean")]
    except (ValueError, AttributeError) as error:
        raise InputError(f"{path} cannot be read ({error}). Copy or download the model again.") from error
    if len(modes) > 1 or modes[0] not in _POOLING_MODES.values():
        raise InputError(
            f"{path} asks for pooling by {modes}, and only one of {', '.join(_POOLING_MODES.values())} can be used. "
            f"Give another model, or its vectors with {option('embedding_field')}."
        )
    return modes[0]


def _files_in(folder: Path) -> list[str]:
    return [file for file in (*_NETWORKS, TOKENIZER, _POOLING) if (folder / file).is_file()]


def _digest(folder: Path, network: str) -> str:
    digest = sha256()
    for path in [*sorted(folder.glob(f"{network}*")), folder / TOKENIZER]:
        with path.open("rb") as file:
            digest.update(file_digest(file, sha256).digest())
    return digest.hexdigest()


def _listing(model: str, revision: str | None) -> tuple[str, list[str]]:
    """The commit that `revision` stands for, and its files. If the hub does not answer, those from an earlier time."""
    with _asking_for(model) as hub:
        try:
            info = hub.model_info(model, revision=revision)
        except Exception:
            with suppress(OSError):
                folder = Path(hub.snapshot_download(model, revision=revision, local_files_only=True))
                return folder.name, _files_in(folder)
            raise
    return info.sha, [file.rfilename for file in info.siblings]


def _fetched(model: str, commit: str, file: str) -> Path:
    with _asking_for(model) as hub:
        if isinstance(cached := hub.try_to_load_from_cache(model, file, revision=commit), str):
            return Path(cached)
        if file.endswith(".onnx"):
            note(f"Downloading the model {model}, once, into {hub.constants.HF_HUB_CACHE}.")
        return Path(hub.hf_hub_download(model, file, revision=commit))


@contextmanager
def _asking_for(model: str) -> Iterator[ModuleType]:
    """Yields the hub's client. Its errors, and those of the libraries under it, have no common class."""
    hub = require("huggingface_hub", "embeddings")
    try:
        yield hub
    except Exception as error:
        cause = " ".join(str(error).split())[:300] or type(error).__name__
        raise CoocGraphError(
            f"The model {model} is not on this machine, and could not be downloaded: {cause}\n"
            f"Check its name and the network, and try again. To work offline, give {option('embeddings')} a folder "
            "that holds the model."
        ) from error
