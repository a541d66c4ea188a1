"""For maintainers: rewrite docs/cli.md from the commands' own help. A test checks that it is up to date."""

import inspect
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import typer

from cooc_graph.cli.app import app

PAGE = Path(__file__).parents[1] / "docs" / "cli.md"
HEAD = """# The command line

Results go to stdout; progress and notes go to stderr. An error names its cause and exits with a status other than 0.
This page is written by `scripts/write_cli_docs.py` from `--help`."""


def commands(group: Any, path: str) -> Iterator[tuple[str, Any]]:
    for name, command in group.commands.items():
        yield from (
            commands(command, f"{path} {name}") if hasattr(command, "commands") else [(f"{path} {name}", command)]
        )


def flag(parameter: Any) -> str:
    if parameter.param_type_name == "argument":
        return parameter.metavar or parameter.name.upper()
    value = "" if parameter.is_flag else parameter.metavar or "VALUE"
    return f"{' / '.join(parameter.opts + parameter.secondary_opts)} {value}".strip()


def row(parameter: Any) -> str:
    default = "" if parameter.default in (None, False) else f" Default: {parameter.default}."
    return (
        "| "
        + " | ".join(cell.replace("|", r"\|") for cell in (f"`{flag(parameter)}`", (parameter.help or "") + default))
        + " |"
    )


def table(rows: list[str]) -> list[str]:
    return ["\n".join(["| Option | Meaning |", "|---|---|", *rows])] if rows else []


def page() -> str:
    """Options that help shows in a named panel are listed once, at the end."""
    blocks, panels = [HEAD], {}
    for name, command in commands(typer.main.get_command(app), "cooc-graph"):
        own, shared = [], {}
        for parameter in command.params:
            if panel := parameter.rich_help_panel:
                panels.setdefault(panel, {}).setdefault(flag(parameter), row(parameter))
                shared[panel] = f"[{panel}](#{panel.lower().replace(' ', '-')})"
            else:
                own.append(row(parameter))
        blocks += [f"## {name}", inspect.cleandoc(command.help), *table(own)]
        blocks += [f"Also options under {', '.join(shared.values())}."] * bool(shared)
    for panel, rows in panels.items():
        blocks += [f"## {panel}", *table(list(rows.values()))]
    return "\n\n".join(blocks) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
