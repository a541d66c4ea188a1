"""The query library: the files of cypher/queries, each of which says what it does and what it takes."""

import json
import re
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from typing import Any

from cooc_graph.errors import InputError, on_command_line
from cooc_graph.explore.narrowing import Part, inside
from cooc_graph.store.connection import Store, one_version
from cooc_graph.store.statements import CYPHER, statement

Row = dict[str, Any]
ALL = 2**30
"""A limit that leaves nothing out."""

_PARAMETER = re.compile(r"^// +\$(\w+) +(.*?)( \(required\))?$", re.MULTILINE)
_VALUES = re.compile(r"^// :param (\{.*\})$", re.MULTILINE)


@dataclass(frozen=True)
class Parameter:
    """`value` is the default or, if the parameter is required, an example. It gives the type either way."""

    name: str
    meaning: str
    value: Any
    required: bool


@dataclass(frozen=True)
class Query:
    """A file that starts with a line of purpose, a line for each parameter, and a `:param` line for Browser."""

    name: str
    purpose: str
    parameters: dict[str, Parameter]
    cypher: str

    def bind(self, given: dict[str, Any]) -> dict[str, Any]:
        """The given values, and the defaults of the rest."""
        for name in given.keys() - self.parameters.keys():
            raise InputError(
                f"The query {self.name} has no parameter '{name}'. It takes: {', '.join(self.parameters)}."
            )
        for name, parameter in self.parameters.items():
            if parameter.required and name not in given:
                given_as = f"--param {name}=VALUE" if on_command_line() else f"the keyword {name}"
                raise InputError(f"The query {self.name} needs {parameter.meaning}. Add {given_as}.")
        return {name: parameter.value for name, parameter in self.parameters.items()} | given


def names() -> list[str]:
    return sorted(path.stem for path in (CYPHER / "queries").glob("*.cypher"))


@cache
def query(name: str) -> Query:
    if name not in names():
        near = get_close_matches(name, names(), 3)
        advice = f" Did you mean: {', '.join(near)}?" if near else ""
        raise InputError(f"There is no query '{name}' in the library.{advice} `cooc-graph query` lists them.")
    cypher = statement(f"queries/{name}")
    line = _VALUES.search(cypher)
    values = json.loads(re.sub(r"([{,] ?)(\w+):", r'\1"\2":', line[1])) if line else {}
    parameters = {
        key: Parameter(key, meaning, values.get(key, ""), bool(required))
        for key, meaning, required in _PARAMETER.findall(cypher)
    }
    return Query(name, cypher.partition("\n")[0].removeprefix("// "), parameters, cypher)


@one_version
def ask(store: Store, name: str, /, *, within: Part | None = None, **parameters: Any) -> list[Row]:
    """The rows of a library query, over the corpus or `within` a part. Terms and ids are given as they are stored.

    ask(store, "topic_trend", topic="t0123456789ab", period="year", within=select(store, "party=Whig"))
    """
    values = query(name).bind(parameters)
    cypher, narrowing = inside(store, within, query(name).cypher)
    return store.read(cypher, **values, **narrowing)
