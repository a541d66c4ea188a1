"""Libraries that are installed only on request."""

from importlib import import_module
from types import ModuleType

from cooc_graph.errors import CoocGraphError


def require(module: str, extra: str) -> ModuleType:
    """Import `module`, or say how to install the extra that brings it."""
    try:
        return import_module(module)
    except ImportError as error:
        raise CoocGraphError(
            f"This needs {module}, which cannot be imported ({error}). "
            f'In a clone of cooc-graph, run: pip install ".[{extra}]"'
        ) from error
