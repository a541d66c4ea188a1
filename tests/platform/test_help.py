import re
from importlib.metadata import version


def test_the_version(cli):
    assert cli("--version").stdout == f"cooc-graph {version('cooc-graph')}\n"


def test_help_starts_with_what_people_need_and_ends_with_the_method(cli):
    own, *panels = cli("run", "--help", env={"COLUMNS": 200}).stdout.split("─ Options ")[1].split("╭─ ")
    first = re.findall(r"^│ (--[\w-]+)", own, re.MULTILINE)
    assert {"--text-field", "--language", "--stop-words", "--replace", "--where", "--embeddings"} <= set(first)
    assert len(first) <= 16
    assert "--workspace" in panels[0]
    assert panels[-1].startswith("Tuning the method")
    assert "--min-strength" in panels[-1]
