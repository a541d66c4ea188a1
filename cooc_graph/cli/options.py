"""Options that several commands share."""

import inspect
from collections.abc import Callable, Iterable
from copy import copy
from dataclasses import Field
from functools import wraps
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

import typer

from cooc_graph.errors import InputError

Command = Callable[..., None]

_NEEDED_FIRST = {"text_field", "id_field", "date_field", "language", "stop_words", "keep_terms", "branching", "where"}
"""What people set before they have read about the method. Help shows these with a command's own options."""
_METHOD = "Tuning the method"
_PANELS = [None, "Store", "Reading", "Work", _METHOD]
"""The order of help's panels. None is that of a command's own options."""
_LONGEST_PATH = 200  # Characters. The system refuses to look up a long list of terms as a file's name.

Workspace = Annotated[
    Path | None,
    typer.Option(
        metavar="DIR",
        help="The folder of the private server. Default: $COOC_GRAPH_WORKSPACE, or ./cooc-graph-data.",
        rich_help_panel="Store",
    ),
]
Uri = Annotated[
    str | None,
    typer.Option(
        metavar="ADDRESS",
        help="Use your own Neo4j, with $NEO4J_USERNAME, $NEO4J_PASSWORD and $NEO4J_DATABASE. Default: $COOC_GRAPH_URI.",
        rich_help_panel="Store",
    ),
]
Format = Annotated[
    Literal["table", "csv", "jsonl"], typer.Option("--format", metavar="table|csv|jsonl", help="How to print the rows.")
]
Where = Annotated[
    list[str] | None,
    typer.Option(
        "--where",
        metavar="CONDITION",
        help="Only the documents that meet this, such as 'rating<=2', 'date>=2020' or 'party=Whig'. Repeatable.",
        show_default=False,
    ),
]
Preset = Annotated[
    str | None, typer.Option(metavar="NAME", help="'paper' computes the published method.", rich_help_panel=_METHOD)
]


def setting_flags(specs: Iterable[Field[Any]]) -> Callable[[Command], Command]:
    """Give a command one flag for each setting. It gets those that the user gave as its `**settings`."""
    by_name = {spec.name: spec for spec in specs}

    def decorate(command: Command) -> Command:
        @wraps(command)
        def with_flags(**given: Any) -> None:
            flags = {name: given.pop(name) for name in by_name}
            command(**given, **{name: _value(by_name[name], flag) for name, flag in flags.items() if flag is not None})

        return with_parameters(with_flags, map(_parameter, by_name.values()))

    return decorate


def with_parameters(wrapper: Command, added: Iterable[inspect.Parameter], hidden: str = "") -> Command:
    """Make typer see, on a wrapper, its command's parameters but for `hidden` and `**keywords`, and then `added`."""
    own = inspect.signature(wrapper).parameters.values()
    kept = [p for p in own if p.kind is not p.VAR_KEYWORD and p.name != hidden]
    parameters = [_shown_first_if_needed(p).replace(kind=p.KEYWORD_ONLY) for p in (*kept, *added)]
    parameters.sort(key=lambda parameter: _PANELS.index(_panel(parameter)))
    wrapper.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    wrapper.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return wrapper


def _panel(parameter: inspect.Parameter) -> str | None:
    annotations = getattr(parameter.annotation, "__metadata__", ())
    return annotations[0].rich_help_panel if annotations else None


def _shown_first_if_needed(parameter: inspect.Parameter) -> inspect.Parameter:
    if parameter.name not in _NEEDED_FIRST or _panel(parameter) is None:
        return parameter
    kind, option = get_args(parameter.annotation)
    option = copy(option)
    option.rich_help_panel = None
    return parameter.replace(annotation=Annotated[kind, option])


def _parameter(spec: Field[Any]) -> inspect.Parameter:
    kind, words, help = spec.metadata["kind"], spec.metadata["words"], spec.metadata["help"]
    metavar = "|".join(["N"] * (kind is int) + list(words)) if words else None
    if kind is tuple:
        kind, metavar = list[str], "FILE|A,B"
        help += " Give a file with one on each line, or a list with commas."
    elif spec.default is None:
        help += " Default: chosen from the corpus."
    else:
        help += f" Default: {('on' if spec.default else 'off') if kind is bool else spec.default}."
    option = typer.Option(help=help, metavar=metavar, show_default=False, rich_help_panel=_METHOD)
    annotation = Annotated[(str if words else kind) | None, option]  # type: ignore[valid-type]
    return inspect.Parameter(spec.name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)


def _value(spec: Field[Any], flag: Any) -> Any:
    if spec.metadata["kind"] is tuple:
        return [item.strip() for given in flag for item in _listed(given) if item.strip()]
    return int(flag) if spec.metadata["kind"] is int and isinstance(flag, str) and flag.isdecimal() else flag


def _listed(given: str) -> list[str]:
    from cooc_graph.corpus.encoding import decode

    if "," in given and not Path(given[:_LONGEST_PATH]).is_file():
        return given.split(",")
    path = Path(given)
    if path.is_file():
        return decode(path.read_bytes(), given).splitlines()
    if path.suffix in (".txt", ".csv", ".tsv") or "/" in given:
        raise InputError(f"There is no file {given}. If it is a term, put a comma after it.")
    return [given]
