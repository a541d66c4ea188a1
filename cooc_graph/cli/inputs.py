"""The PATH... argument and the flags for reading it, shared by every command that reads documents."""

from collections.abc import Callable
from functools import wraps
from inspect import Parameter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from cooc_graph.cli.options import Command, with_parameters
from cooc_graph.corpus.options import DateOrder, Split

if TYPE_CHECKING:
    from cooc_graph.corpus.documents import Documents

Read = Callable[[], "Documents"]


def _flag(name: str, kind: Any, metavar: str | None, help: str) -> Parameter:
    option = typer.Option(metavar=metavar, help=help, show_default=False, rich_help_panel="Reading")
    return Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=Annotated[kind | None, option])


_PATHS = Parameter(
    "paths",
    Parameter.KEYWORD_ONLY,
    annotation=Annotated[
        list[Path], typer.Argument(metavar="PATH", help="Files, folders, globs or zips, or - for standard input.")
    ],
)
_FLAGS = (
    _flag(
        "text_field", list[str], "NAME", "The field that holds the text, or its first words. Repeat it to join several."
    ),
    _flag("id_field", str, "NAME", "The field that identifies a document. For a folder, 'file' is each file's path."),
    _flag("title_field", str, "NAME", "The field that names a document."),
    _flag("date_field", str, "NAME", "The field that dates a document."),
    _flag("embedding_field", str, "NAME", "The field that holds a vector for each document, if you have your own."),
    _flag("date_order", DateOrder, None, "The order of day, month and year in dates such as 01/02/2024."),
    _flag("split", Split, None, "What one document is in text, HTML, PDF and other files of prose. Default: file."),
    _flag("input_format", str, "NAME", "The files' format, such as csv or jsonl, if their names do not show it."),
    _flag("encoding", str, "NAME", "The files' encoding, such as cp1252, if it is detected wrongly."),
    _flag("delimiter", str, "CHAR", "What separates the cells of a CSV file: one character, or tab."),
    _flag("header_row", int, "N", "The row that names a table's fields, counted from 1. Give 0 if there is none."),
    _flag("sheet", str, "NAME", "The sheet to read from a workbook."),
    _flag("where", list[str], "CONDITION", "Read only the documents that meet this, such as 'rating<=2'. Repeatable."),
)


def document_flags(command: Command) -> Command:
    """Give a command PATH... and the reading flags. It gets them as `read`, a function that reads the documents."""

    @wraps(command)
    def with_flags(paths: list[Path], **given: Any) -> None:
        options = {flag.name: given.pop(flag.name) for flag in _FLAGS}

        def read() -> "Documents":
            from cooc_graph.corpus.reading import read_documents

            return read_documents(paths, **options)

        command(read=read, **given)

    return with_parameters(with_flags, [_PATHS, *_FLAGS], hidden="read")
