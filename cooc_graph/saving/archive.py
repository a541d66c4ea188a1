"""The file of a saved model: a zip of JSON, NumPy arrays and Parquet. Nothing in it is ever run.

A release that adds to the format, in a way that an earlier one must not pass over, raises `VERSION`. It still reads
every earlier version.
"""

import io
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
import polars as pl

from cooc_graph.errors import InputError
from cooc_graph.files import atomic

VERSION = 1
_MANIFEST = "cooc-graph-model.json"
_FIRST_NAME_AT = 30  # A zip starts with a header of this many bytes, and then the name of its first member.

FilePath = str | os.PathLike[str]


class Archive:
    """Values, arrays and frames, by name."""

    def __init__(self, members: ZipFile) -> None:
        self._members = members

    def has(self, name: str) -> bool:
        """Whether anything is saved under this name, or in a folder of this name."""
        return any(member.startswith((f"{name}.", f"{name}/")) for member in self._members.namelist())

    def put_value(self, name: str, value: Any) -> None:
        self._members.writestr(f"{name}.json", json.dumps(value, separators=(",", ":")))

    def value(self, name: str) -> Any:
        return json.loads(self._members.read(f"{name}.json"))

    def put_array(self, name: str, array: np.ndarray) -> None:
        with self._members.open(f"{name}.npy", "w", force_zip64=True) as member:
            np.save(member, array, allow_pickle=False)

    def array(self, name: str) -> np.ndarray:
        # A member's checksum is tested only once it has been read to its end.
        return np.load(io.BytesIO(self._members.read(f"{name}.npy")), allow_pickle=False)

    def put_frame(self, name: str, frame: pl.DataFrame) -> None:
        with self._members.open(f"{name}.parquet", "w", force_zip64=True) as member:
            frame.write_parquet(buffer := io.BytesIO())
            member.write(buffer.getbuffer())

    def frame(self, name: str) -> pl.DataFrame:
        return pl.read_parquet(self._members.read(f"{name}.parquet"))


def is_saved_model(path: FilePath) -> bool:
    """Whether a file starts as a saved model does, even if it is cut short."""
    if not Path(path).is_file():
        return False
    with Path(path).open("rb") as file:
        return file.read(_FIRST_NAME_AT + len(_MANIFEST))[_FIRST_NAME_AT:] == _MANIFEST.encode()


@contextmanager
def writing_archive(path: FilePath) -> Iterator[Archive]:
    """The file appears whole or not at all."""
    with atomic(path) as partial, ZipFile(partial, "w", ZIP_DEFLATED, compresslevel=1) as members:
        members.writestr(_MANIFEST, json.dumps({"version": VERSION}))
        yield Archive(members)


@contextmanager
def reading_archive(path: FilePath) -> Iterator[Archive]:
    """Whatever goes wrong in the block is blamed on the file."""
    if not Path(path).is_file():
        raise InputError(f"There is no file {path}. Give the path of one that `model.save` wrote.")
    if not is_saved_model(path):
        raise InputError(
            f"{path} is not a saved model. Give a file that `model.save` wrote. For a file of documents, use `fit`."
        )
    try:
        with ZipFile(path) as members:
            if (version := json.loads(members.read(_MANIFEST))["version"]) > VERSION:
                raise _TooNew(
                    f"{path} was saved by a newer release, in format {version}. This one reads up to format {VERSION}. "
                    "Upgrade cooc-graph."
                )
            yield Archive(members)
    except (_TooNew, MemoryError):
        raise
    except Exception as error:
        cause = (str(error).splitlines() or [type(error).__name__])[0]
        raise InputError(f"The saved model {path} is damaged ({cause}). Copy it again, or save it again.") from error


class _TooNew(InputError):
    pass
