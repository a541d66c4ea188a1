"""`cooc-graph query`: the library, and the user's own Cypher."""

import json
import re
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from cooc_graph.cli.console import say
from cooc_graph.cli.options import Format, Uri, Where, Workspace
from cooc_graph.cli.output import print_lines, print_rows, print_wrapped
from cooc_graph.errors import InputError
from cooc_graph.explore import library, parameters
from cooc_graph.explore.narrowing import inside
from cooc_graph.explore.parts import select
from cooc_graph.store.answers import Answer, run
from cooc_graph.store.connection import Store, one_version


def query(
    query: Annotated[
        str | None,
        typer.Argument(metavar="[NAME|CYPHER]", help="A library query, a statement, a .cypher file, or - for stdin."),
    ] = None,
    param: Annotated[
        list[str] | None, typer.Option(metavar="KEY=VALUE", help="A parameter. KEY:=JSON gives its type exactly.")
    ] = None,
    where: Where = None,
    write: Annotated[bool, typer.Option("--write", help="Let your own Cypher change the database.")] = False,
    show: Annotated[bool, typer.Option("--show", help="Print the Cypher, and do not run it.")] = False,
    format: Format = "table",
    workspace: Workspace = None,
    uri: Uri = None,
) -> None:
    """List the query library, or run a query. Try: cooc-graph query path --param source=tax --param target=navy"""
    if query is None:
        _print_library(format)
        return
    own = _own_cypher(query)
    cypher = library.query(query.removesuffix(".cypher")).cypher if own is None else own
    if show:
        print_lines([cypher.rstrip()])
        return
    with Store(workspace, uri) as store:
        if own is None:
            values, answer = _ask_library(store, library.query(query.removesuffix(".cypher")), param or [], where)
        else:
            values = parameters.for_cypher(own, param or []) | _within(store, own, where)
            answer = run(store, own, values, write)
    print_rows(answer.rows, format, answer.columns)
    if write:
        changes = [f"{name.replace('_', ' ')}: {count:,}" for name, count in answer.changes.items()]
        say(f"Done: {', '.join(changes) or 'nothing changed'}.")
    elif not answer.rows:
        numbers = [name for name, value in values.items() if own and type(value) in (int, float)]
        say(
            "No rows."
            + "".join(f" {name} was sent as a number; '{name}:=\"{values[name]}\"' sends text." for name in numbers)
        )


@one_version
def _ask_library(
    store: Store, query: library.Query, pairs: list[str], where: list[str] | None
) -> tuple[dict[str, Any], Answer]:
    values = parameters.for_library(store, query, pairs)
    cypher, narrowing = inside(store, select(store, where), query.cypher)
    if where and cypher == query.cypher:
        raise InputError(f"The query {query.name} lists and counts no documents, so --where does not apply to it.")
    return values, run(store, cypher, values | narrowing)


def _within(store: Store, cypher: str, where: list[str] | None) -> dict[str, Any]:
    if where and "$within" not in cypher:
        raise InputError("--where gives your Cypher the list $within. Use it, as in: WHERE d.position IN $within")
    return {"within": part.positions} if (part := select(store, where)) else {}


def _own_cypher(query: str) -> str | None:
    """The statement that `query` is or points to, or None if it is a name."""
    is_name = re.fullmatch(r"[\w-]*(\.cypher)?", query)
    if query == "-" or (query.endswith(".cypher") and (not is_name or Path(query).exists())):
        from cooc_graph.corpus.encoding import decode

        return decode(sys.stdin.buffer.read() if query == "-" else Path(query).read_bytes(), query)
    return None if is_name else query


def _print_library(format: str) -> None:
    queries = [library.query(name) for name in library.names()]
    if format != "table":
        print_rows(({"name": q.name, "purpose": q.purpose, "parameters": list(q.parameters)} for q in queries), format)
        return
    for listed in queries:
        print_lines([listed.name])
        print_wrapped(listed.purpose, indent=2)
        for parameter in listed.parameters.values():
            value = "required" if parameter.required else f"default {json.dumps(parameter.value)}"
            print_wrapped(f"{parameter.name}: {parameter.meaning} ({value})", indent=4)
    say("\nTo run one: cooc-graph query neighbors --param term=tax. To read its Cypher, add --show.")
