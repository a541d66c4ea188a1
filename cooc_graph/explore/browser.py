"""Library queries for Neo4j Browser: as a link that has one ready, and as favourites."""

import json
import re
from typing import Any
from urllib.parse import quote, urlencode

from cooc_graph.explore import library
from cooc_graph.explore.terms import find_term, resolve_term
from cooc_graph.explore.topics import find_topic, resolve_topic
from cooc_graph.store.connection import Store, one_version
from cooc_graph.store.server import PrivateServer
from cooc_graph.store.statements import statement

_DOCUMENTS = 3  # Browser adds a line from each to every term that it mentions, so more would hide the topic.


def filled_in(name: str, /, **parameters: Any) -> str:
    """A library query without its comments, and with values in place of parameters, so that it runs as it is."""
    query = library.query(name)
    values = query.bind(parameters)
    body = re.sub(r"(?m)^ *//.*\n", "", query.cypher)
    return re.sub(r"\$(\w+)", lambda parameter: _literal(values[parameter[1]]), body).strip()


@one_version
def drawing(store: Store, typed: str | None, topic: str | None = None) -> str:
    """The query that draws a term's neighbourhood or a topic. `typed` may be either.

    With neither, it draws the themes and their main topics; failing those, the best topic; failing that, a term.
    """
    if typed is None and topic is None and library.ask(store, "theme_graph", topics=0):
        return filled_in("theme_graph")
    if typed is not None and not find_term(store, typed) and find_topic(store, typed):
        typed, topic = None, typed
    if typed is None and topic is None:
        topic = next((row["id"] for row in library.ask(store, "topics", limit=1)), None)
    if typed is None and topic is None:
        typed = next((row["term"] for row in library.ask(store, "terms", limit=1)), None)
    if typed is not None:
        return filled_in("neighborhood", term=resolve_term(store, typed))
    return filled_in("topic_graph", topic=resolve_topic(store, "1" if topic is None else topic)["id"], limit=_DOCUMENTS)


def link(server: PrivateServer, cypher: str) -> str:
    """The address at which Browser asks for the password, and then has `cypher` in its editor."""
    dbms = server.bolt_address.replace("://", f"://{server.username}@")
    return f"{server.http_address}/browser/?" + urlencode({"dbms": dbms, "cmd": "edit", "arg": cypher}, quote_via=quote)


@one_version
def favorites(store: Store) -> dict[str, str]:
    """Each library query by name, filled in with terms and ids from this corpus. Browser shows its first line."""
    rows = store.read(statement("explore/examples"), fields=store.corpus().get("fields", []))
    examples = {name: value for row in rows for name, value in row.items() if value is not None}
    scripts = {}
    for query in map(library.query, library.names()):
        values = {name: examples.get(name, p.value) for name, p in query.parameters.items() if p.required}
        scripts[query.name] = f"// {query.name}\n// {query.purpose}\n{filled_in(query.name, **values)}\n"
    return scripts


def _literal(value: Any) -> str:
    """`value` in Cypher. Browser cuts a link's query at & or #, and reads + as a space, even if they are encoded."""
    return re.sub("[&#+]", lambda sign: f"\\u{ord(sign[0]):04x}", json.dumps(value, ensure_ascii=False))
