"""Values in the spool. Their arrays are read back by mapping, so only the parts that are used take memory."""

import io
import mmap
import os
import pickle
import weakref
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from threading import RLock
from typing import Any, BinaryIO, Generic, Self, TypeVar
from uuid import uuid4

import numpy as np

from cooc_graph.spool.folder import explaining, is_own, own_folder

Value = TypeVar("Value")

_ALIGNMENT = 64


class File:
    """A file of the spool. The process that owns the folder deletes it when nothing there refers to it any more."""

    def __init__(self, path: Path) -> None:
        self.path = path
        if is_own(path.parent):
            weakref.finalize(self, _delete, path)

    def __reduce__(self) -> tuple[Any, ...]:
        return _file_at, (self.path,)

    def mapped(self) -> "_Mapping":
        # Numba compiles again for an array that is read-only, so the mapping is writable. Nothing writes to it.
        with explaining(self.path.parent), self.path.open("r+b") as opened:
            mapping = _Mapping(opened.fileno(), 0)
        mapping.file = self
        return mapping


class _Mapping(mmap.mmap):
    file: File


_files: weakref.WeakValueDictionary[Path, File] = weakref.WeakValueDictionary()
_lasting: weakref.WeakSet[_Mapping] = weakref.WeakSet()
_registering = RLock()


def _file_at(path: Path) -> File:
    with _registering:
        return _files.get(path) or _files.setdefault(path, File(path))


def _delete(path: Path) -> None:
    if is_own(path.parent):  # In a fork, it is not.
        with suppress(OSError):
            path.unlink()


class Writer:
    """A new `file` in `folder`, which is open within a `with` block."""

    def __init__(self, folder: Path) -> None:
        self.file, self.size = _file_at(folder / uuid4().hex), 0
        with explaining(folder):
            self._opened = open(self.file.path, "xb", opener=partial(os.open, mode=0o600))  # noqa: SIM115

    def write(self, data: bytes | memoryview) -> int:
        """Add `data` to the file, and return where it starts."""
        start = self.size
        with explaining(self.file.path.parent):
            self.size += self._opened.write(data)
        return start

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *raised: object) -> None:
        with explaining(self.file.path.parent):
            self._opened.close()


class Spooled(Generic[Value]):
    """A stand-in for a value that was written to `folder`. Any process that sees the folder can `load` it.

    An array that is in the folder already is not written again, but referred to.
    """

    def __init__(self, value: Value, folder: Path) -> None:
        with Writer(folder) as writer:
            pickler = _Pickler(pickled := io.BytesIO(), writer)
            pickler.dump(value)
            self._offset = writer.write(pickled.getbuffer())
        self._files = pickler.files

    def load(self) -> Value:
        mappings = [file.mapped() for file in self._files]
        return _Unpickler(io.BytesIO(mappings[0][self._offset :]), mappings).load()


class _Pickler(pickle.Pickler):
    """Pickles each array as its place in one of `files`. The first of those is the `writer`'s, for new arrays."""

    def __init__(self, pickled: BinaryIO, writer: Writer) -> None:
        super().__init__(pickled, pickle.HIGHEST_PROTOCOL)
        self.files, self._writer = [writer.file], writer

    def persistent_id(self, value: Any) -> tuple[int, int, str, tuple[int, ...]] | None:
        if type(value) is not np.ndarray or value.dtype.hasobject or not value.size:
            return None
        mapping = _mapping_of(value)
        if mapping and value.flags.c_contiguous and mapping.file.path.parent == self.files[0].path.parent:
            if mapping.file not in self.files:
                self.files.append(mapping.file)
            offset = value.ctypes.data - np.frombuffer(mapping, np.uint8).ctypes.data
            return self.files.index(mapping.file), offset, value.dtype.str, value.shape
        self._writer.write(bytes(-self._writer.size % _ALIGNMENT))
        return 0, self._writer.write(np.ascontiguousarray(value).data), value.dtype.str, value.shape


class _Unpickler(pickle.Unpickler):
    def __init__(self, pickled: BinaryIO, mappings: list[_Mapping]) -> None:
        super().__init__(pickled)
        self._mappings = mappings

    def persistent_load(self, place: Any) -> np.ndarray:
        file, offset, dtype, shape = place
        return np.ndarray(shape, dtype, self._mappings[file], offset)


def _mapping_of(array: np.ndarray) -> _Mapping | None:
    base: Any = array
    while isinstance(base, np.ndarray | memoryview):
        base = base.base if isinstance(base, np.ndarray) else base.obj
    return base if isinstance(base, _Mapping) else None


def is_spooled(array: np.ndarray) -> bool:
    return _mapping_of(array) is not None


def concatenated(arrays: Iterable[np.ndarray]) -> np.ndarray:
    """As `np.concatenate`, but the result is on disk."""
    with Writer(own_folder()) as writer:
        for array in arrays:
            writer.write(np.ascontiguousarray(array).data)
    return lasting_bytes(writer.file).view(array.dtype)


def lasting_bytes(file: File) -> np.ndarray:
    """The contents of a file that stays mapped for long, and so is subject to `release`."""
    if not file.path.stat().st_size:
        return np.zeros(0, np.uint8)
    mapping = file.mapped()
    with _registering:
        _lasting.add(mapping)
    return np.ndarray(len(mapping), np.uint8, mapping)


def release() -> None:
    """Hand back the pages that have been read of the corpus's text and mentions. They are read again when next used.

    The system would take them back by itself when short of memory. But until then they count as ours, and Dask and job
    schedulers end a process by that count.
    """
    with _registering:
        mappings = list(_lasting)
    if hasattr(mmap, "MADV_DONTNEED"):
        for mapping in mappings:
            mapping.madvise(mmap.MADV_DONTNEED)
