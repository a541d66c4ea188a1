"""Where this process spools: a folder that only its user can open, and that goes when the process does."""

import atexit
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Lock

from cooc_graph.errors import CoocGraphError
from cooc_graph.progress import note

VARIABLE = "COOC_GRAPH_SPOOL"

_IN_RAM = {"tmpfs", "ramfs", "devtmpfs"}
_LOCK, _IN_USE = "lock", "in-use"
# Its input ends when our process does, even by a signal that cannot be caught.
_JANITOR = "import shutil, sys; sys.stdin.read(); shutil.rmtree(sys.argv[1], ignore_errors=True)"


class SpoolError(CoocGraphError):
    """The spool cannot be written or read."""


class _Folder:
    """A new folder in `parent`. Its lock is held for as long as the process lives."""

    def __init__(self, parent: Path) -> None:
        from filelock import FileLock

        with explaining(parent):
            parent.mkdir(parents=True, exist_ok=True)
            self.path = Path(tempfile.mkdtemp(prefix=_prefix(), dir=parent))
            self._lock = FileLock(self.path / _LOCK, mode=0o600, thread_local=False)
            self._lock.acquire()
            (self.path / _IN_USE).touch(0o600)
        self._janitor = subprocess.Popen(
            [sys.executable, "-I", "-S", "-c", _JANITOR, self.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        atexit.register(self._remove, os.getpid())

    def _remove(self, owner: int) -> None:
        if os.getpid() == owner:
            self._lock.release()
            shutil.rmtree(self.path, ignore_errors=True)


_folders: dict[tuple[int, str | None], _Folder] = {}
"""By process, since a fork must not share its parent's, and by what the user asked for."""
_making = Lock()


def own_folder() -> Path:
    """This process's folder, made when first asked for."""
    key = os.getpid(), os.environ.get(VARIABLE)
    with _making:
        if key not in _folders:
            clear_abandoned()
            _folders[key] = _Folder(_parent())
        return _folders[key].path


def is_own(folder: Path) -> bool:
    return any(process == os.getpid() and made.path == folder for (process, _), made in list(_folders.items()))


def clear_abandoned() -> None:
    """Delete the folders of processes that died together with their janitors, as in a power cut."""
    for parent in _candidates():
        with suppress(OSError):
            for mark in parent.glob(f"{_prefix()}*/{_IN_USE}"):
                _clear_if_unlocked(mark.parent)


def _clear_if_unlocked(folder: Path) -> None:
    from filelock import FileLock

    if is_own(folder) or folder.is_symlink() or (sys.platform != "win32" and folder.stat().st_uid != os.getuid()):
        return
    with suppress(OSError):  # That includes the time-out on a lock that is held.
        with FileLock(folder / _LOCK, timeout=0, mode=0o600):
            pass
        shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def explaining(folder: Path) -> Iterator[None]:
    """Turn the block's trouble with files in `folder`, such as a full disk, into an error that says what to do."""
    try:
        yield
    except OSError as error:
        raise SpoolError(
            f"The corpus is spooled to disk in {folder}, and that failed: {error.strerror or error}. It needs room for "
            f"about nine times the text. Free some space, or set {VARIABLE} to another folder."
        ) from error


def _prefix() -> str:
    """It names the machine, since a lock on a shared disk may not show from another."""
    return f"cooc-graph-spool-{socket.gethostname()}-"


def _candidates() -> list[Path]:
    from platformdirs import user_cache_path

    if asked := os.environ.get(VARIABLE):
        return [Path(asked).expanduser().absolute()]
    return [Path(tempfile.gettempdir()), Path("/var/tmp"), user_cache_path("cooc-graph")]


def _parent() -> Path:
    """The first candidate that is on a disk."""
    candidates = _candidates()
    usable = [folder for folder in candidates if os.access(folder, os.W_OK) or folder == candidates[-1]]
    if on_disk := [folder for folder in usable if not _is_in_ram(folder)]:
        return on_disk[0]
    note(f"{usable[0]} is kept in memory, so spooling there saves none. Set {VARIABLE} to a folder on a disk.")
    return usable[0]


def _is_in_ram(folder: Path) -> bool:
    import psutil

    kinds = {Path(mount.mountpoint): mount.fstype for mount in psutil.disk_partitions(all=True)}
    real = folder.resolve()
    return next((kinds[above] for above in (real, *real.parents) if above in kinds), None) in _IN_RAM
