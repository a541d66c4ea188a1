"""Neo4j's offline importer, run in the scratch folder while the current database stays as it is."""

import os
import subprocess
from pathlib import Path

from cooc_graph.store.server import config, java, memory
from cooc_graph.store.server.workspace import DATABASE, Workspace, remove

ARRAY_DELIMITER = "\x1f"
# A small import is over before Java's optimising compiler, or a large heap, pays for itself.
_FOR_SMALL_IMPORTS = ["-XX:TieredStopAtLevel=1", "-Xms400m", "-Xmn128m"]


def import_files(
    workspace: Workspace, nodes: dict[str, Path], relationships: dict[str, Path], largest_field: int
) -> Path:
    """Build a database from CSV files, and return its folder."""
    home = workspace.scratch / "importer"
    remove(home)
    home.mkdir()
    config.write_settings(home / "conf" / "neo4j.conf", config.STORAGE)
    budget = memory.budget()
    heap = min(budget // 2, 4096)
    size = sum(file.stat().st_size for file in (*nodes.values(), *relationships.values()))
    arguments = [
        f"-Xmx{heap}m",
        *(_FOR_SMALL_IMPORTS if size < 100 * 2**20 and heap >= 512 else []),
        "org.neo4j.cli.AdminTool",
        *("database", "import", "full", DATABASE),
        "--id-type=actual",
        "--multiline-fields=true",
        f"--array-delimiter=U+{ord(ARRAY_DELIMITER):04X}",
        f"--read-buffer-size={2 * largest_field + 2**19}",
        f"--max-off-heap-memory={budget // 2}m",
        "--report-file=logs/import.report",
        "--high-parallel-io=on",
        "--verbose",
    ]
    # Relative paths, since the importer reads commas and patterns in them.
    for option, files in (("nodes", nodes), ("relationships", relationships)):
        arguments += [
            f"--{option}={name}={os.path.relpath(file.resolve(), workspace.path)}" for name, file in files.items()
        ]
    log = workspace.log.with_name("import.log")
    with log.open("wb") as output:
        finished = subprocess.run(
            java.command("importer", workspace, arguments),
            cwd=workspace.path,
            env=java.environment() | {"NEO4J_HOME": str(home)},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
    if finished.returncode:
        raise java.failure("The import failed, and what was stored is unchanged", log)
    database = home / "data" / "databases" / DATABASE
    # Whatever the settings, the importer pads a transaction log of a few hundred bytes with 256 MB of zeros.
    os.truncate(database / "neostore.transaction.db.0", 2**16)
    return database
