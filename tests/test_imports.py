"""Imports run one way."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

PACKAGE = Path(__file__).parents[1] / "cooc_graph"
# From the top down. A module may import from its own layer and from those below. One that is not named is at the foot.
LAYERS = [
    ["cli"],
    ["jobs", "report"],
    ["export"],
    ["explore"],
    ["store"],
    ["store.server"],
    ["store.endpoint", "store.statements"],
    ["vectorizer"],
    ["model"],
    ["editing", "frames", "map", "saving"],
    ["codes"],
    ["themes"],
    ["topics"],
    ["graph"],
    ["embeddings"],
    ["search"],
    ["terms"],
    ["corpus"],
]
MODULES = {
    ".".join(path.relative_to(PACKAGE).with_suffix("").parts).removesuffix(".__init__"): path
    for path in PACKAGE.rglob("*.py")
    if path != PACKAGE / "__init__.py"
}


def imported(module):
    """All that a module imports, inside functions and for type checking too."""
    for node in ast.walk(ast.parse(MODULES[module].read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                full = f"{node.module}.{alias.name}"
                yield full if full.removeprefix("cooc_graph.") in MODULES else node.module


def ours(module):
    return {name.removeprefix("cooc_graph.") for name in imported(module) if name.startswith("cooc_graph.")}


def layer(module):
    """The lowest layer that names the module or a package of it."""
    named = [depth for depth, names in enumerate(LAYERS) for name in names if f"{module}.".startswith(f"{name}.")]
    return max(named, default=len(LAYERS))


def test_no_import_runs_up():
    assert [
        f"{module} -> {other}" for module in MODULES for other in ours(module) if layer(other) < layer(module)
    ] == []


def test_no_imports_run_in_a_circle():
    TopologicalSorter({module: ours(module) for module in MODULES}).prepare()


def test_only_the_store_imports_the_driver():
    users = {module for module in MODULES if any(name.partition(".")[0] == "neo4j" for name in imported(module))}
    assert {module.partition(".")[0] for module in users} == {"store"}


def test_the_command_line_starts_without_the_slow_libraries():
    script = "import sys, cooc_graph.cli.app; print(*{'numba', 'polars', 'scipy'} & sys.modules.keys())"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout == "\n"
