"""Tables that are written for a person to fill in: a draft of a codebook, and a sample to mark."""

from pathlib import Path

import polars as pl

from cooc_graph.errors import InputError
from cooc_graph.export.formats import WRITERS
from cooc_graph.export.tables import Table
from cooc_graph.files import atomic


def check_new_sheet(path: Path) -> None:
    """A file that is there may hold hours of a person's work, so it is never replaced."""
    if path.suffix.lower() not in WRITERS:
        raise InputError(f"Cannot write a table to {path}. Give a name that ends in {' or '.join(WRITERS)}.")
    if path.exists():
        raise InputError(f"{path} is there already, and may hold your work. Give another name, or delete it.")


def write_sheet(frame: pl.DataFrame, path: Path) -> None:
    with atomic(path) as partial:
        WRITERS[path.suffix.lower()](Table(frame.columns, [list(map(list, frame.rows()))]), partial)
