"""Public names that are imported on first use, so that a command loads only the libraries that it needs."""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any


def lazy_names(package: str, homes: Mapping[str, list[str]]) -> Callable[[str], Any]:
    """A `__getattr__` for `package`. `homes` has the names that each module defines."""

    def find(name: str) -> Any:
        for module, names in homes.items():
            if name in names:
                return getattr(import_module(f"cooc_graph.{module}"), name)
        raise AttributeError(f"module {package!r} has no attribute {name!r}")

    return find
