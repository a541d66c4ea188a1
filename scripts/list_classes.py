"""For maintainers: rewrite the list of Java classes to archive, from those that the demo and some queries load.

Run it after changing the jars. A list that is out of date only makes starts slower.
"""

import lzma
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from cooc_graph.store.server.archive import CLASSES

COMMANDS = ["demo", "topics", "neighbors war", "mine --around war", "db status", "db stop", "topics war"]
LONGEST_LINE = 4000  # Java refuses a list with a longer one.


def record(folder: Path) -> None:
    """Have each Java process write the classes that it loads to a file in `folder`."""
    environment = {name: value for name, value in os.environ.items() if name != "COOC_GRAPH_URI"} | {
        "COOC_GRAPH_WORKSPACE": str(folder / "workspace"),
        "COOC_GRAPH_JAVA_OPTIONS": "-XX:DumpLoadedClassList=../%p.classes",
    }
    launcher = [sys.executable, str(Path(__file__).parents[1] / "cli.py")]
    try:
        for command in COMMANDS:
            subprocess.run([*launcher, *command.split()], env=environment, stdout=subprocess.DEVNULL, check=True)
    finally:
        subprocess.run([*launcher, "db", "stop"], env=environment, check=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        record(Path(folder))
        lines = [line for file in sorted(Path(folder).glob("*.classes")) for line in file.read_text().splitlines()]
    # Ids differ between the lists, and a line with a source is a class that some other loader made.
    kept = dict.fromkeys(
        line.split(" id: ")[0] for line in lines if len(line) < LONGEST_LINE and " source: " not in line
    )
    CLASSES.write_bytes(lzma.compress("".join(f"{line}\n" for line in kept).encode()))
    print(f"Wrote {len(kept)} lines to {CLASSES}")


if __name__ == "__main__":
    main()
