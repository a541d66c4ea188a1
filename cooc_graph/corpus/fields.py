"""Which field is the text, the id, the title and the date."""

from collections.abc import Sequence

import polars as pl

from cooc_graph.corpus import names
from cooc_graph.corpus.columns import as_strings
from cooc_graph.corpus.dates import AmbiguousDates, parse_dates
from cooc_graph.corpus.options import ReadOptions
from cooc_graph.corpus.tables import Table
from cooc_graph.errors import InputError
from cooc_graph.progress import note

_SAMPLE_ROWS = 1000
_PROSE_WORDS = 3
_DOMINANCE = 4
# A word is a run of letters, or two characters of a script that is written without spaces.
_WORD = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]{2}|(?:^|\s)\W*\p{L}"


class NoText(InputError):
    """No field of a table holds anything like prose."""


def text_fields(table: Table, options: ReadOptions) -> list[str]:
    """The fields asked for; or one with a usual name, unless it is dwarfed; or the only one that is plainly prose."""
    if options.text_fields:
        found = [field for wanted in options.text_fields if (field := _asked(table, wanted, "--text-field"))]
        return list(dict.fromkeys(found)) or ["text"]
    words = {name: _mean_words(series) for name, series in table.columns.items()}
    known = names.matching(words, names.TEXT)
    if table.kind == "prose" or (known and names.simplified(known[0]) in ("text", "fulltext") and words[known[0]]):
        return known[:1]
    titles = names.matching(words, names.TITLE)
    most = max(words.values(), default=0)
    usual = [name for name in known if words[name] and words[name] * _DOMINANCE > most]
    if abstracts := names.matching([name for name in known if words[name]], ("abstract", "ab", "abstractnote")):
        usual = usual if len(usual) > 1 and usual[0] not in abstracts else abstracts
    prose = [name for name, mean in words.items() if mean >= _PROSE_WORDS and mean * _DOMINANCE > most]
    wordy = [name for name, mean in words.items() if mean]
    if not usual and not (set(wordy) - set(titles)) and known:
        return known[:1]
    for candidates in usual, [name for name in prose if name not in titles], prose, wordy:
        if len(candidates) == 1:
            return candidates
        if candidates:
            raise InputError(
                f"{table.name}: more than one field could be the text.\n{_samples(table, prose or candidates, usual)}\n"
                f"Choose with --text-field, as in --text-field {candidates[0]!r}. Repeat it to join several fields."
            )
    if known:
        return known[:1]
    raise NoText(f"{table.name}: no field holds text.\n{_samples(table, list(words))}\nName one with --text-field.")


def id_field(table: Table, options: ReadOptions, texts: list[str]) -> str | None:
    """A field called id, or one with another usual name whose values do not repeat."""
    if options.id_field:
        return _asked(table, options.id_field, "--id-field")
    for name in _usual(table, names.ID, texts):
        values = as_strings(table.columns[name]).drop_nulls()
        if names.simplified(name) in ("id", "idstr") or values.n_unique() >= 0.9 * len(values):
            return name
    return None


def title_field(table: Table, options: ReadOptions) -> str | None:
    if options.title_field:
        return _asked(table, options.title_field, "--title-field")
    return next(iter(_usual(table, names.TITLE)), None)


def date_field(table: Table, options: ReadOptions, taken: list[str]) -> tuple[str, pl.Series] | None:
    """The field that dates the documents, and its dates: one with a usual name, or else the only one named like a date."""
    asked = _asked(table, options.date_field, "--date-field") if options.date_field else None
    alike = [name for name in table.columns if _is_named_like_a_date(name) and name not in taken]
    for name in [asked] if asked else _usual(table, names.DATE, taken) + alike * (len(alike) == 1):
        written = table.columns[name]
        try:
            dates = parse_dates(written, options.date_order, loosely=_holds_dates(name, written) or bool(asked))
        except AmbiguousDates as error:
            if asked:
                raise InputError(f"{table.name}: in {name!r}, {error}") from None
            note(f"{table.name}: the documents are left undated and {name!r} is kept as text, because {error}")
            return None
        unread = as_strings(written.filter(dates.is_null() & written.is_not_null())).str.strip_chars().replace("", None)
        unread = unread.drop_nulls()
        if len(unread) <= dates.count() > 0 or (asked and dates.count()):
            if len(unread):
                note(
                    f"{table.name}: values of {name!r} that are not dates: {len(unread):,}, such as {unread[0][:40]!r}."
                )
            return name, dates
        if asked or (len(unread) and names.simplified(name) == "date"):
            problem = f"{table.name}: {name!r} does not hold dates such as 2024-03-31.\n{_samples(table, [name])}"
            if asked:
                raise InputError(f"{problem}\nRewrite them, or leave out --date-field.")
            note(problem)
    return None


def _is_named_like_a_date(name: str) -> bool:
    key = names.simplified(name)
    return (key.startswith("date") or key.endswith("date")) and not any(word in key for word in ("birth", "candidate"))


def _holds_dates(name: str, written: pl.Series) -> bool:
    """Whether bare numbers in this field can be taken for dates. A small `time` is more likely a duration."""
    if names.simplified(name) == "data":
        return False
    return names.simplified(name) != "time" or bool((as_strings(written).str.len_bytes() > 8).all())


def _usual(table: Table, known: Sequence[str], taken: Sequence[str] = ()) -> list[str]:
    return [name for name in names.matching(table.columns, known) if table.columns[name].count() and name not in taken]


def _asked(table: Table, wanted: str, flag: str) -> str | None:
    """The field that the user means. Text files and the like, which may lie among tables, need not have it."""
    if wanted in table.columns:
        return wanted
    if len(alike := names.matching(table.columns, [names.simplified(wanted)])) == 1:
        return alike[0]
    if wanted == "file" and flag == "--id-field" and table.parts[0].path:
        return wanted
    if table.kind == "prose":
        note(f"{table.name}: {flag} {wanted!r} does not apply. The fields are: {', '.join(table.columns)}.")
        return None
    raise InputError(
        f"{table.name} has no field {wanted!r}. Give one of these to {flag}:\n{_samples(table, list(table.columns))}"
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
    sample = sample.filter(sample != "")
    return sample.unique().str.count_matches(_WORD).sum() / max(len(sample), 1)


def _samples(table: Table, *fields: Sequence[str]) -> str:
    lines = []
    for name in dict.fromkeys(name for some in fields for name in some):
        sample = next(filter(None, as_strings(table.columns[name].drop_nulls().head(50))), "")
        lines.append(f"  {name}: {sample[:60]!r}" + "..." * (len(sample) > 60))
    return "\n".join(lines[:80])
