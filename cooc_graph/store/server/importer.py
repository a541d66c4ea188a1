"""Neo4j's offline importer, run in the scratch folder while the current database stays as it is."""

import os
import subprocess
from pathlib import Path

from cooc_graph.store.server import config, java, memory, programs
from cooc_graph.store.server.records import remove
from cooc_graph.store.server.workspace import DATABASE, PADDED_LOG, TRANSACTION_LOG, Workspace

ARRAY_DELIMITER = "\x1f"
LONGEST_PLAIN_ROW = 2**19  # Bytes.
# A small import is over before Java's optimising compiler, or a large heap, pays for itself.
_FOR_SMALL_IMPORTS = ["-XX:TieredStopAtLevel=1", "-Xms400m", "-Xmn128m"]
_SMALL_IMPORT = 100 * 2**20  # Bytes of CSV.
_HEAP_FOR_SMALL_IMPORTS = 512  # Megabytes. The flags above do not fit in less.
_LARGEST_HEAP = 4096  # Megabytes. The importer keeps its large tables outside the heap.
_SPARE_BUFFER = 2**16  # Bytes by which the buffer is larger than the largest file, so that it never ends in a row.
_ZEROS = bytes(2**20)
_HEAP_FOR_A_BUFFER_BYTE = 16  # In each thread: the buffer's characters, and the copies made of a value in it.


def import_files(workspace: Workspace, nodes: dict[Path, str], relationships: dict[Path, str]) -> Path:
    """Build a database from CSV files, and folders of pieces of which the first has the header. Returns its own folder.

    The importer cuts a file that is larger than its buffer, and guesses where a row ends if values may hold line
    breaks. So those, and rows past `LONGEST_PLAIN_ROW`, may only be in pieces, any of which the buffer takes whole.
    One file is faster, since the importer reads the start of every file twice.
    """
    home = workspace.scratch / "importer"
    remove(home)
    home.mkdir()
    config.write_settings(home / "conf" / "neo4j.conf", config.STORAGE)
    budget = memory.budget()
    folders = [path for path in (*nodes, *relationships) if path.is_dir()]
    heap, buffer = min(budget // 2, _LARGEST_HEAP), max([2 * LONGEST_PLAIN_ROW, *_sizes(folders)]) + _SPARE_BUFFER
    is_small = sum(_sizes([*nodes, *relationships])) < _SMALL_IMPORT and heap >= _HEAP_FOR_SMALL_IMPORTS
    threads = max(1, heap * 2**20 // (_HEAP_FOR_A_BUFFER_BYTE * buffer))

    def pattern(path: Path) -> str:
        """Relative, since the importer reads commas and patterns in a path."""
        return os.path.relpath(path.resolve() / ".*csv" if path.is_dir() else path.resolve(), workspace.path)

    arguments = [
        f"-Xmx{heap}m",
        *(_FOR_SMALL_IMPORTS if is_small else []),
        "org.neo4j.cli.AdminTool",
        *("database", "import", "full", DATABASE),
        "--id-type=actual",
        *(["--multiline-fields-format=v2", f"--multiline-fields={','.join(map(pattern, folders))}"] if folders else []),
        f"--array-delimiter=U+{ord(ARRAY_DELIMITER):04X}",
        f"--read-buffer-size={buffer}",
        f"--max-off-heap-memory={budget // 2}m",
        "--report-file=logs/import.report",
        "--high-parallel-io=on",
        "--verbose",
        *([f"--threads={threads}"] if threads < (os.cpu_count() or 1) else []),
        *(f"--nodes={label}={pattern(path)}" for path, label in nodes.items()),
        *(f"--relationships={name}={pattern(path)}" for path, name in relationships.items()),
    ]
    log = workspace.import_log
    with log.open("wb") as output:
        finished = subprocess.run(
            programs.command("importer", workspace, arguments),
            cwd=workspace.path,
            env=java.environment() | {"NEO4J_HOME": str(home)},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
    if finished.returncode:
        raise programs.failure("The import failed, and what was stored is unchanged", log)
    database = home / "data" / "databases" / DATABASE
    cut_padding(database / f"{TRANSACTION_LOG}.0")
    return database


def cut_padding(log: Path) -> None:
    """Whatever the settings, the importer pads a transaction log of a few hundred bytes with 256 MB of zeros.

    A log with anything else in its tail is left as it is.
    """
    with log.open("r+b") as file:
        file.seek(PADDED_LOG)
        tail = iter(lambda: file.read(len(_ZEROS)), b"")
        if log.stat().st_size > PADDED_LOG and all(map(_ZEROS.startswith, tail)):
            file.truncate(PADDED_LOG)


def _sizes(paths: list[Path]) -> list[int]:
    return [file.stat().st_size for path in paths for file in (path.iterdir() if path.is_dir() else [path])]
