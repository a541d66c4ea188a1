"""How much memory Neo4j may use."""

import os
import re
from pathlib import Path

import psutil

from cooc_graph.errors import InputError, StoreError

_LEAST = 384
_CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


def budget() -> int:
    """Megabytes for heap and page cache together: $COOC_GRAPH_MEMORY, or half of what the machine has."""
    machine = _machine()
    megabytes = machine // 2
    if given := os.environ.get("COOC_GRAPH_MEMORY"):
        size = re.fullmatch(r"(\d+(?:\.\d+)?) ?([mg])i?b?", given.strip().lower())
        if size is None:
            raise InputError(f"COOC_GRAPH_MEMORY is '{given}', which is not a size. Give one like 800m or 4g.")
        megabytes = min(machine, int(float(size[1]) * (1024 if size[2] == "g" else 1)))
    if megabytes < _LEAST:
        raise StoreError(
            f"There is too little memory for Neo4j: it may use {megabytes} MB and needs {_LEAST} MB. "
            "Raise COOC_GRAPH_MEMORY, or use a server elsewhere with --uri."
        )
    return megabytes


def _machine() -> int:
    limits = [path.read_text().strip() for path in map(Path, _CONTAINER_LIMITS) if path.exists()]
    return min([psutil.virtual_memory().total, *(int(limit) for limit in limits if limit.isdecimal())]) // 2**20


def megabytes_in(files: list[Path]) -> int:
    return sum(file.stat().st_size for file in files) // 2**20
