"""The Cypher that ships with the package, one statement to a file."""

from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
# A wheel has the folder inside the package; a checkout has it alongside.
CYPHER = _PACKAGE / "cypher" if (_PACKAGE / "cypher").is_dir() else _PACKAGE.parent / "cypher"
STYLE_SHEET = CYPHER / "browser" / "style.grass"


@cache
def statement(name: str) -> str:
    """The text of `cypher/<name>.cypher`, for a name such as "queries/neighbors"."""
    return (CYPHER / f"{name}.cypher").read_text(encoding="utf-8")
