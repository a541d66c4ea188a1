"""From whatever a user has to `Documents`."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import Any

import polars as pl

from cooc_graph.corpus import bibliographies, fields, names
from cooc_graph.corpus.columns import (
    Columns,
    as_text,
    batched,
    by_slices,
    from_records,
    nulls,
    plain,
    stacked,
    text_column,
    text_slices,
    trimmed,
)
from cooc_graph.corpus.documents import OWN_COLUMNS, Documents
from cooc_graph.corpus.escapes import unescaped
from cooc_graph.corpus.filtering import meeting
from cooc_graph.corpus.formats.services import tidied
from cooc_graph.corpus.ids import generated_ids, usable_ids
from cooc_graph.corpus.options import ReadOptions
from cooc_graph.corpus.spooling import spooled
from cooc_graph.corpus.tables import IN_MEMORY, Table, file_tables, frame_columns, memory_table, pandas_index
from cooc_graph.corpus.values import typed
from cooc_graph.corpus.vectors import set_vectors_aside, vectors_of
from cooc_graph.errors import InputError, option
from cooc_graph.forks import refuse_if_forked
from cooc_graph.progress import note
from cooc_graph.spool.folder import clear_abandoned

Source = PathLike[str] | Iterable[Any] | Documents | pl.LazyFrame
"""A path or several, strings, mappings, or a pandas or polars frame or series."""

_RESERVED = (*OWN_COLUMNS, "position", "coocGraphLoaded")
_NAME_LENGTH = 60
_TITLE_LENGTH = 300


def read_documents(source: Source, *, index_as_ids: bool = False, **options: Any) -> Documents:
    """Read every document of `source`, in order. `options` are the fields of `ReadOptions`, such as `text_field`.

    With `index_as_ids`, a pandas index gives the ids if no field does. That is not for documents which may join others
    in a store, since the index of each frame starts again at 0.

    >>> read_documents([{"id": "007", "review": "Shaken, not stirred"}]).frame.select("id", "text").rows()
    [('007', 'Shaken, not stirred')]
    """
    refuse_if_forked()
    if isinstance(source, Documents):
        return source
    clear_abandoned()
    chosen = ReadOptions(**options)
    name, found = _gather(source, chosen)
    if not isinstance(found, list):
        found = [memory_table({"text": _one_column(found)})]
        chosen = replace(chosen, text_field=None)  # Bare texts have no fields to choose from.
    index = pandas_index(source) if index_as_ids and found[0].name == IN_MEMORY else None
    tables = _with_text_fields([set_vectors_aside(table, chosen.embedding_field) for table in found], chosen)
    columns = stacked([_documents(table, texts, chosen, index) for table, texts in tables])
    ids = usable_ids(columns["id"])
    if not ids.equals(columns["id"]):
        columns.setdefault("original_id", columns["id"])
    frame = pl.DataFrame(columns | {"id": ids, "date": columns["date"].cast(pl.Date)})
    documents = meeting(Documents(name, frame, vectors_of([table for table, _ in tables])), chosen.where)
    _report_empty(documents, chosen)
    if len(documents) == 1 and found[0].kind == "prose" and not chosen.split and documents.texts[0].count("\n") > 9:
        splits = f"{option('split', 'paragraph')} or {option('split', 'line')}"
        note(f"{found[0].name} is one document. To make several of it, give {splits}.")
    return documents


def text_batches(source: Source, *, text_field: str | Sequence[str] | None = None) -> Iterator[pl.Series]:
    """The texts that `read_documents` would give, a few megabytes at a time. Strings are streamed."""
    if isinstance(source, Documents):
        return text_slices(source.texts)
    options = ReadOptions(text_field)
    _, found = _gather(source, options)
    if not isinstance(found, list):
        return found
    return (batch for table, texts in _with_text_fields(found, options) for batch in text_slices(_text(table, texts)))


def _gather(source: Any, options: ReadOptions) -> tuple[str, list[Table] | Iterator[pl.Series]]:
    """A name for the corpus, and its tables or, if it is bare texts, a stream of them."""
    if isinstance(source, str | bytes):
        raise InputError(
            f"The corpus is one string, {source[:40]!r}. Give a list of texts, or for a file or folder a pathlib.Path."
        )
    if isinstance(source, pl.DataFrame | pl.LazyFrame) or hasattr(source, "iterrows"):
        return "data", [memory_table(frame_columns(source))]
    if isinstance(source, pl.Series) and source.dtype == pl.String:
        return "texts", text_slices(unescaped(fields.as_prose(source)))
    if isinstance(source, PathLike):
        source = [source]
    if isinstance(source, Mapping) or not isinstance(source, Iterable):
        raise InputError(f"The corpus is a {type(source).__name__}. Give a list of texts or of mappings, or a frame.")
    first, items = _peek(source)
    if isinstance(first, PathLike):
        paths = [Path(item) for item in items]
        return _corpus_name(paths[0]), file_tables(paths, options)
    if isinstance(first, Mapping):
        return "data", [memory_table(from_records(map(_record, items)))]
    return "texts", map(_texts, batched(items))


def _corpus_name(path: Path) -> str:
    if path.is_file():
        return as_text(Path(path.name.removesuffix(".gz")).stem) or ""
    if path.is_dir():
        return as_text(path.resolve().name) or ""
    return "stdin" if str(path) == "-" else as_text(path) or ""


def _peek(source: Iterable[Any]) -> tuple[Any, Iterator[Any]]:
    """The first item that is not missing, and all the items."""
    items = iter(source)
    missing: list[Any] = []
    for item in items:
        if isinstance(item, bytes) or plain(item) is not None:
            return item, chain(missing, [item], items)
        missing.append(item)
    return None, iter(missing)


def _record(item: Any) -> Mapping[Any, Any]:
    if not isinstance(item, Mapping) and plain(item) is not None:
        raise InputError(f"The corpus mixes mappings with other things, such as {item!r:.60}. Give only one kind.")
    return tidied(item) if isinstance(item, Mapping) else {}


def _texts(batch: list[Any]) -> pl.Series:
    for kind in set(map(type, batch)):
        if issubclass(kind, Iterable | PathLike) and not issubclass(kind, str | bytes):
            item = next(item for item in batch if type(item) is kind)
            raise InputError(f"A document is a {kind.__name__}, {item!r:.60}. Give each as one string.")
    return unescaped(fields.as_prose(text_column(batch)))


def _with_text_fields(tables: list[Table], options: ReadOptions) -> list[tuple[Table, list[str]]]:
    """Each table with its text fields. A table of no text is passed over, unless there are no others."""
    found, textless = [], []
    for table in tables:
        try:
            found.append((table, fields.text_fields(table, options)))
        except fields.NoText as error:
            textless.append((table, error))
    if not found:
        raise textless[0][1]
    for table, _ in textless:
        note(f"Skipped {table.name}: no field holds text.")
    return found


def _text(table: Table, text_fields: list[str]) -> pl.Series:
    def mended(texts: pl.Series) -> pl.Series:
        texts = _mended(table, fields.as_prose(texts))
        missing = (texts == fields.NO_ABSTRACT).arg_true()
        return texts.clone().scatter(missing, "") if len(missing) else texts

    columns = (table.columns[name] for name in text_fields)
    text, *others = (by_slices(mended, texts) if texts.dtype == pl.String else mended(texts) for texts in columns)
    return _one_column(_joined([text, *others])) if others else text


def _joined(texts: list[pl.Series]) -> Iterator[pl.Series]:
    """For each row, those of its `texts` that are not empty, as paragraphs."""
    start = 0
    for some in text_slices(max(texts, key=pl.Series.estimated_size)):
        parts = (text.slice(start, len(some)).replace("", None) for text in texts)
        yield pl.select(pl.concat_str(parts, separator="\n\n", ignore_nulls=True)).to_series()
        start += len(some)


def _one_column(batches: Iterable[pl.Series]) -> pl.Series:
    parts = spooled({"text": texts} for texts in batches)
    return pl.concat([pl.Series(dtype=pl.String), *(part["text"] for part in parts)])


def _mended(table: Table, texts: pl.Series) -> pl.Series:
    """The readers of prose undo their own format's escapes, so any that are left there were meant."""
    return texts if table.kind == "prose" else unescaped(texts)


def _documents(table: Table, text_fields: list[str], options: ReadOptions, index: pl.Series | None) -> Columns:
    """The table's rows under our own four columns, then its other fields. `index` has ids, for want of a field."""
    id_field = fields.id_field(table, options, text_fields)
    title_field = fields.title_field(table, options)
    dating = fields.date_field(table, options, [*text_fields, id_field or ""])
    if table.kind != "prose" and len(table.columns) > 1:
        roles = {"id": id_field, "title": title_field, "date": dating and dating.field}
        found = "".join(f", {role} from {name!r}" for role, name in roles.items() if name)
        note(f"{table.name}: text from {' and '.join(map(repr, text_fields))}{found}.")

    given = table.columns | _file_field(table)
    text = _text(table, text_fields)
    ids, titles = (trimmed(given[name]) if name else nulls(len(text)) for name in (id_field, title_field))
    ids = ids if id_field or index is None else index
    titles = _mended(table, titles)
    columns = {
        "id": ids.fill_null(generated_ids(table)) if ids.has_nulls() else ids,
        "name": _one_line(titles, _TITLE_LENGTH).fill_null(by_slices(partial(_one_line, length=_NAME_LENGTH), text)),
        "text": text,
        "date": dating.dates if dating else nulls(len(text), pl.Date),
    }
    is_bibliography = table.kind != "prose" and bibliographies.is_bibliography(given)
    for name, series in given.items():
        if name in (id_field, title_field):
            series = ids if name == id_field else titles
        elif name in text_fields:
            continue
        else:
            series = typed(series, options.date_order, from_cells=table.kind == "cells")
            series = bibliographies.with_lists(name, series, given) if is_bibliography else series
        if series.count() and not (name in OWN_COLUMNS and series.equals(columns[name], check_dtypes=True)):
            columns[_field_name(name, columns, given)] = series
    if dating and dating.precisions.count():
        columns.setdefault("date_precision", dating.precisions)
    return columns


def _file_field(table: Table) -> Columns:
    if "file" in table.columns or table.parts[0].path is None:
        return {}
    return {"file": pl.Series([part.path for part in table.parts for _ in range(part.rows)], dtype=pl.String)}


def _one_line(texts: pl.Series, length: int) -> pl.Series:
    """The first words of each text, in at most `length` characters."""
    start = texts.str.head(4 * length).str.replace_all(r"[\s\x00]{2,}|[\t\n\r\x00]", " ").str.strip_chars()
    cut = start.str.head(length).str.replace(r" \S{0,20}$", "").str.head(length - 1) + "…"
    return start.zip_with((start.str.len_chars() <= length).fill_null(True), cut)


def _field_name(name: str, *taken: Columns) -> str:
    """`name`, unless it is one of ours, or one that Neo4j or polars cannot take."""
    usable = name.replace("\0", "")[:1000]
    if usable in _RESERVED or usable == "*" or (usable.startswith("^") and usable.endswith("$")):
        usable = f"original_{usable}"
    return name if usable == name and name.strip() else names.unused(usable.strip() or "unnamed", set().union(*taken))


def _report_empty(documents: Documents, options: ReadOptions) -> None:
    empty = documents.frame.filter(~documents.are_written())
    if len(empty):
        titled = (empty["name"] != "").any() and len(options.text_fields) < 2
        advice = f" To use titles too, give both the title and the text as {option('text_field')}." if titled else ""
        note(
            f"Documents with no text: {len(empty):,} of {len(documents):,}, the first with id {empty['id'][0]!r}. "
            f"They are kept.{advice}"
        )
