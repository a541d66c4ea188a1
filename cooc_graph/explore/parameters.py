"""From `--param KEY=VALUE` to values of the right type. Ids and terms stay text, even if they look like numbers."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, get_args

from cooc_graph.corpus.periods import Period
from cooc_graph.errors import InputError
from cooc_graph.explore.counting import Of
from cooc_graph.explore.fields import resolve_field
from cooc_graph.explore.groups import resolve_groups, resolve_topic
from cooc_graph.explore.library import ALL, Parameter, Query
from cooc_graph.explore.parts import select
from cooc_graph.explore.terms import resolve_term
from cooc_graph.store.connection import Store
from cooc_graph.store.statements import statement

_TERMS = ("term", "source", "target")
_TEXTS = (*_TERMS, "id", "name", "text", "topic", "document", "theme")
_LITERAL = re.compile(r"-?(0|[1-9]\d{0,17})(\.\d+)?|true|false|\[.*\]", re.ASCII)
_CHOICES = {"of": get_args(Of), "operator": ("=", "!=", "<", "<=", ">", ">="), "period": get_args(Period)}
_KINDS = {bool: "true or false", int: "a whole number", float: "a number", list: "a list such as a,b"}


def for_library(store: Store, query: Query, pairs: Iterable[str]) -> dict[str, Any]:
    """Values for all of a library query's parameters, typed as its header says and checked against the corpus."""
    given = dict(map(_split, pairs))
    values = query.bind({key.removesuffix(":"): text for key, text in given.items()})
    store.corpus()
    for key, text in given.items():
        name = key.removesuffix(":")
        value = _json(name, text) if key.endswith(":") else _typed(query.parameters[name], text)
        values[name] = _stored(store, name, value)
    _check_together(store, values)
    return values


def _check_together(store: Store, values: dict[str, Any]) -> None:
    """Values whose meaning depends on another's: a field's value, and the name of a theme, topic, term or code."""
    if "value" in values:
        select(store, f"{values['field']}{values.get('operator', '=')}{values['value']}")
    if values.get("against"):
        select(store, f"{values['field']}={values['against']}")
    if "of" in values and "name" in values:
        values["name"] = resolve_groups(store, values["of"], [str(values["name"])])[0].id


def for_cypher(cypher: str, pairs: Iterable[str]) -> dict[str, Any]:
    """Values for the user's own Cypher. What is written as a number is one, unless the statement uses it as text."""
    values = {}
    for key, text in map(_split, pairs):
        name = key.removesuffix(":")
        values[name] = _json(name, text) if key.endswith(":") else text
        if name == key and _LITERAL.fullmatch(text) and not _used_as_text(name, cypher):
            with suppress(InputError):
                values[name] = _json(name, text)
    return values


def _split(pair: str) -> tuple[str, str]:
    key, equals, text = pair.partition("=")
    if not (key and equals):
        raise InputError(f"--param takes KEY=VALUE, as in --param term=tax, but got '{pair}'.")
    return key.strip().removeprefix("$"), text


def _used_as_text(name: str, cypher: str) -> bool:
    use = rf"\${re.escape(name)}\b"
    before = r"\b(id|name|text)\s*(:|=|<>)|CONTAINS|(STARTS|ENDS)\s+WITH|=~|\b(toLower|toUpper|date)\("
    pattern = rf"({before})\s*{use}|{use}\s*(=|<>)\s*\w+\.(id|name|text)\b"
    return name in _TEXTS or re.search(pattern, cypher, re.IGNORECASE) is not None


def _json(name: str, text: str) -> Any:
    try:
        return json.loads(text, parse_int=_whole_number)
    except (ValueError, RecursionError) as error:
        raise InputError(f"The value of {name} is not JSON that Neo4j can take ({error}): {text}") from None


def _whole_number(digits: str) -> int:
    if abs(int(digits)) >= 2**63:
        raise ValueError("a number is too large")
    return int(digits)


def _typed(parameter: Parameter, text: str) -> Any:
    kind = type(parameter.value)
    if kind not in _KINDS:
        return text
    if kind is list and not text.startswith("["):
        return [item.strip() for item in text.split(",") if item.strip()]
    with suppress(InputError):
        value = _json(parameter.name, text if kind is list else text.lower())
        if type(value) is kind or (kind is float and type(value) is int):
            return value
    raise InputError(f"{parameter.name} takes {_KINDS[kind]}, but got '{text}'.")


def _stored(store: Store, name: str, value: Any) -> Any:
    """`value` as the corpus has it. One that the corpus lacks is an error, since it would only give no rows."""
    if name in _TERMS:
        return resolve_term(store, str(value))
    if name == "terms":
        return [resolve_term(store, str(term)) for term in value]
    if name == "topic":
        return resolve_topic(store, str(value))["id"]
    if name == "limit":
        return value or ALL
    if name == "field":
        return resolve_field(store, str(value))
    if name in _CHOICES and value not in _CHOICES[name]:
        raise InputError(f"{name} cannot be '{value}'. Use one of: {' '.join(_CHOICES[name])}")
    if name in ("document", "theme") and not store.read(statement("explore/exists"), id=value)[0][name]:
        lister = "themes show" if name == "theme" else "export documents documents.csv"
        raise InputError(f"There is no {name} with the id '{value}'. `cooc-graph {lister}{store.hint}` gives the ids.")
    return value
