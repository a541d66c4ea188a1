"""Files that appear whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from cooc_graph.errors import InputError

_LONGEST_STEM = 50  # Characters. At four bytes each, the temporary name stays within a disk's limit of 255.


@contextmanager
def atomic(path: str | os.PathLike[str]) -> Iterator[Path]:
    """Yield a temporary path to write to. It takes the name `path` only if the block ends without an error."""
    final = Path(os.path.realpath(path))
    if final.exists() and not final.is_file():
        raise InputError(f"{path} is {'a folder' if final.is_dir() else 'a device'}. Give the name of a file to write.")
    if not final.parent.is_dir():
        raise InputError(f"There is no folder {final.parent} to write {final.name} in. Make it, or give another path.")
    partial = final.with_name(f".{final.name[:_LONGEST_STEM]}.{os.getpid()}.partial")
    try:
        partial.touch()
        if final.exists():
            shutil.copymode(final, partial)
        yield partial
        with partial.open("ab") as written:
            os.fsync(written.fileno())
        partial.replace(final)
    except OSError as error:
        raise InputError(
            f"Cannot write {path}: {error.strerror or error}. Free some space, or give another path."
        ) from error
    finally:
        partial.unlink(missing_ok=True)
