"""Background processes. One is ours only if its command line carries our mark, whatever its pid."""

import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil


def mark(role: str, workspace: Path) -> str:
    """An argument for Java that does nothing but tell whose process it is."""
    return f"-Dcooc_graph.{role}={workspace}"


def has_mark(pid: int, wanted: str) -> bool:
    try:
        return wanted in psutil.Process(pid).cmdline()
    except psutil.Error:
        return False


def is_alive(pid: int) -> bool:
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False


def end(pid: int, wanted: str, patience: float = 0) -> None:
    """End a process if it has the mark: by request for `patience` seconds, then by force."""
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(pid)
        if not has_mark(pid, wanted):
            return
        if patience:
            process.terminate()
            _wait(process, patience)
        process.kill()
        _wait(process, 30)


def end_all(wanted: str) -> None:
    """Kill what an interrupted command left running."""
    for pid in psutil.pids():
        if has_mark(pid, wanted):
            end(pid, wanted)


def _wait(process: psutil.Process, seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while is_alive(process.pid) and time.monotonic() < deadline:
        time.sleep(0.01)


def detach(command: list[str], **options: Any) -> "subprocess.Popen[bytes]":
    """Start a process that outlives this one, and that neither hears its Ctrl-C nor holds its pipes open."""
    options = {"stdout": subprocess.DEVNULL, **options}
    if sys.platform == "win32":
        options["creationflags"] = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
    process = subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stderr=subprocess.STDOUT, start_new_session=True, **options
    )
    threading.Thread(target=process.wait, daemon=True).start()
    return process


def detach_module(name: str, *arguments: object) -> None:
    """Run one of this package's modules in the background."""
    package_parent = Path(__file__).parents[3]
    detach([sys.executable, "-m", name, *map(str, arguments)], cwd=package_parent)
