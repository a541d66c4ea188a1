"""Neo4j's offline importer, run in the scratch folder while the current database stays as it is."""

import os
import subprocess
from pathlib import Path

from cooc_graph.store.server import config, java, memory
from cooc_graph.store.server.workspace import DATABASE, Workspace, remove

ARRAY_DELIMITER = "\x1f"


def import_files(
    workspace: Workspace, nodes: dict[str, Path], relationships: dict[str, Path], largest_field: int
) -> Path:
    """Build a database from CSV files, and return its folder."""
    home = workspace.scratch / "importer"
    remove(home)
    home.mkdir()
    config.write_settings(home / "conf" / "neo4j.conf", config.STORAGE)
    budget = memory.budget()
    arguments = [
        f"-Xmx{min(budget // 2, 4096)}m",
        "org.neo4j.cli.AdminTool",
        *("database", "import", "full", DATABASE),
        "--id-type=actual",
        "--multiline-fields=true",
        f"--array-delimiter=U+{ord(ARRAY_DELIMITER):04X}",
        f"--read-buffer-size={max(4 * 2**20, 2 * largest_field + 2**20)}",
        f"--max-off-heap-memory={budget // 2}m",
        "--report-file=logs/import.report",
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
    return home / "data" / "databases" / DATABASE
