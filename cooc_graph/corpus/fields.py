"""Which field is the text, the id, the title and the date."""

from collections.abc import Sequence
from typing import NamedTuple

import polars as pl

from cooc_graph.corpus import bibliographies, names
from cooc_graph.corpus.columns import as_strings, trimmed
from cooc_graph.corpus.dates import AmbiguousDates, looks_dated, parse_dates, precisions
from cooc_graph.corpus.options import ReadOptions
from cooc_graph.corpus.tables import Table
from cooc_graph.errors import InputError, option
from cooc_graph.progress import note

_SAMPLE_ROWS = 1000
_PROSE_WORDS = 3
_DOMINANCE = 4
_PARAGRAPH_WORDS = 25
NO_ABSTRACT = "[No abstract available]"  # As Scopus writes it.
# A word is a run of letters, or two characters of a script that is written without spaces.
_WORD = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]{2}|(?:^|\s)\W*\p{L}"


class NoText(InputError):
    """No field of a table holds anything like prose."""


class Dating(NamedTuple):
    field: str
    dates: pl.Series
    precisions: pl.Series
    """Null where the day is known, or else "month" or "year"."""


def text_fields(table: Table, options: ReadOptions) -> list[str]:
    """The fields asked for, or else the one that its name or its wordiness sets apart."""
    if options.text_fields:
        found = [field for wanted in options.text_fields if (field := asked_field(table, wanted, "text_field"))]
        return list(dict.fromkeys(found)) or ["text"]
    is_chat = "sender_name" in table.columns  # Its messages may be shorter than the links that were shared.
    if plainly := _usual(table, [*names.PLAINLY_TEXT, *["content"] * is_chat]):
        return plainly[:1]
    words = {name: _mean_words(series) for name, series in table.columns.items()}
    titles = names.matching(words, names.TITLE)
    if bibliographies.is_bibliography(words):
        words = {name: mean for name, mean in words.items() if not bibliographies.is_metadata(name)}
        usual = [name for name in names.matching(words, names.TEXT) if words[name]]
        if not usual and all(mean < _PARAGRAPH_WORDS or name in titles for name, mean in words.items()):
            return (_usual(table, names.TITLE) or titles)[:1]
    else:
        words |= dict.fromkeys(names.matching(words, ("authors", "author")), 0)
    most = max((mean for name, mean in words.items() if name not in titles), default=0)
    prose = [name for name, mean in words.items() if mean >= _PROSE_WORDS and mean * _DOMINANCE > most]
    others = [name for name in prose if name not in titles]
    sure = [name for name in _usual(table, names.SURELY_TEXT) if words[name] >= min(_PROSE_WORDS, most)]
    wordiest = [name for name in _usual(table, names.MAYBE_TEXT) if words[name] == most]
    empty = names.matching(words, names.PLAINLY_TEXT)
    if candidates := sure or wordiest or others or empty or prose:
        if len(candidates) == 1:
            return candidates
        raise InputError(
            f"{table.name}: more than one field could be the text.\n{_samples(table, candidates + prose)}\n"
            f"Choose one, as in {option('text_field', candidates[0])}, or several to join them."
        )
    worded = [name for name, mean in words.items() if mean and not names.matching([name], names.ID)]
    if len(worded) == 1:
        return worded
    raise NoText(
        f"{table.name}: no field seems to hold text.\n{_samples(table, list(words))}\n"
        f"Name one with {option('text_field')}."
    )


def id_field(table: Table, options: ReadOptions, texts: list[str]) -> str | None:
    """A field called id, or one with another usual name whose values do not repeat."""
    if options.id_field:
        return asked_field(table, options.id_field, "id_field")
    keywords = ["ID"] if {"PT", "UT"} <= table.columns.keys() else []  # So Web of Science calls them.
    for name in _usual(table, names.ID, texts + keywords):
        values = as_strings(table.columns[name]).drop_nulls()
        if names.simplified(name) in ("id", "idstr") or values.n_unique() >= 0.9 * len(values):
            return name
    return None


def title_field(table: Table, options: ReadOptions) -> str | None:
    if options.title_field:
        return asked_field(table, options.title_field, "title_field")
    return next(iter(_usual(table, names.TITLE)), None)


def date_field(table: Table, options: ReadOptions, taken: list[str]) -> Dating | None:
    """The field that dates the documents, and its dates. Unless the user named it, trouble is only reported."""
    if options.date_field and (asked := asked_field(table, options.date_field, "date_field")):
        return _dating(table, asked, options)
    for name in _date_candidates(table, taken):
        try:
            return _dating(table, name, options, _usual(table, names.YEAR, [*taken, name]))
        except InputError as error:
            if isinstance(error, AmbiguousDates) or names.simplified(name) == "date":
                note(f"{error} For now the field is kept as it is, and the documents have no date.")
                break
    return None


def _date_candidates(table: Table, taken: list[str]) -> list[str]:
    """Fields with a usual name, then the only other field of full dates, then a month or a year."""
    usual = _usual(table, names.DATE, taken)
    others = [name for name in table.columns if name not in taken and not names.OTHER_DATE.search(name)]
    full = [name for name in others if looks_dated(table.columns[name])]
    # A short `time` is a duration, not a year or a day number.
    times = [
        name for name in _usual(table, ["time"], taken) if (trimmed(table.columns[name]).str.len_bytes() > 8).all()
    ]
    begun = _usual(table, names.SURVEY_DATE, taken) if _usual(table, ("respondentid", "responseid")) else []
    return usual + times + full * (len(full) == 1) + begun + _usual(table, ("month", *names.YEAR), taken)


def _dating(table: Table, name: str, options: ReadOptions, years: Sequence[str] = ()) -> Dating:
    """The dates in a field. Where it has none, those in the first field of `years`."""
    written = table.columns[name]
    try:
        dates = parse_dates(written, options.date_order, loosely=True)
    except AmbiguousDates as error:
        raise AmbiguousDates(f"{table.name}: in {name!r}, {error}") from None
    unread = trimmed(written.filter(dates.is_null())).drop_nulls()
    problem = f"{table.name}: values of {name!r} that are not dates like 2024-03-31: {len(unread):,}"
    if len(unread) > dates.count():
        raise InputError(
            f"{problem}, such as {unread[0][:40]!r}. Rewrite them, or give another {option('date_field')}."
        )
    dates, precision = dates.cast(pl.Date), precisions(written, dates)
    if years and dates.has_nulls():
        year = (
            as_strings(table.columns[years[0]])
            .str.extract(r"^\s*([0-9]{4})(?:\.0)?\s*$")
            .str.to_date("%Y", strict=False)
        )
        precision = precision.scatter((dates.is_null() & year.is_not_null()).arg_true(), "year")
        dates = dates.fill_null(year)
    if len(unread):
        rest = f"only the date in {years[0]!r}" if years else "no date"
        note(f"{problem}, such as {unread[0][:40]!r}. Those documents have {rest}.")
    return Dating(name, dates, precision)


def _usual(table: Table, known: Sequence[str], taken: Sequence[str] = ()) -> list[str]:
    return [name for name in names.matching(table.columns, known) if table.columns[name].count() and name not in taken]


def asked_field(table: Table, wanted: str, keyword: str) -> str | None:
    """The field that the user means. Text files and the like, which may lie among tables, need not have it."""
    if wanted in table.columns:
        return wanted
    if len(alike := names.matching(table.columns, [names.simplified(wanted)])) == 1:
        return alike[0]
    if wanted == "file" and keyword == "id_field" and table.parts[0].path:
        return wanted
    if table.kind == "prose":
        note(f"{table.name}: {option(keyword)} {wanted!r} does not apply. The fields are: {', '.join(table.columns)}.")
        return None
    if len(begun := names.starting(table.columns, wanted)) == 1:
        return begun[0]
    if begun:
        raise InputError(
            f"{table.name}: more than one field starts with {wanted!r}. Give {option(keyword)} more of its words:\n"
            + _samples(table, begun)
        )
    raise InputError(
        f"{table.name} has no field {wanted!r}. Give one of these to {option(keyword)}:\n"
        + _samples(table, list(table.columns))
    )


def as_prose(series: pl.Series) -> pl.Series:
    """A field as text, never null. A list gives one paragraph for each item, and a NUL becomes a space."""
    texts = series.list.join("\n\n") if series.dtype == pl.List(pl.String) else as_strings(series)
    if texts.str.contains("\0", literal=True).any():
        texts = texts.str.replace_all("\0", " ", literal=True)
    return texts.fill_null("")


def _mean_words(series: pl.Series) -> float:
    """The mean number of words in the values that are there, counting each different value once."""
    if series.dtype not in (pl.String, pl.List(pl.String)):
        return 0
    present = series.drop_nulls()
    sample = as_prose(present.gather_every(len(present) // _SAMPLE_ROWS + 1)).str.head(2000)
    sample = sample.filter(~sample.is_in(["", NO_ABSTRACT]))
    mean = float(sample.unique().str.count_matches(_WORD).sum()) / max(len(sample), 1)
    is_json = sample.str.contains(r'^(?:\[?\{"|\[\]$)').all()  # As nested objects are kept.
    return min(mean, 1) if is_json else mean


def _samples(table: Table, fields: list[str]) -> str:
    lines = []
    for name in dict.fromkeys(fields):
        sample = next(filter(None, as_strings(table.columns[name].drop_nulls().head(50))), "")
        lines.append(f"  {name}: {sample[:60]!r}" + "..." * (len(sample) > 60))
    return "\n".join(lines[:80])
