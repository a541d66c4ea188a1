"""How comparisons, crosstabs and trends are printed."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, groupby
from operator import itemgetter

from rich.cells import cell_len

from cooc_graph.cli.console import printable, say
from cooc_graph.cli.contents import percent
from cooc_graph.cli.output import line_width, print_lines, print_rows, print_wrapped
from cooc_graph.cli.summaries import counted
from cooc_graph.explore import comparing, trends
from cooc_graph.explore.crosstabs import Crosstab
from cooc_graph.explore.library import Row
from cooc_graph.shell import quoted, where_flags

_LONGEST_BAR = 30
_BLOCKS = "▁▂▃▄▅▆▇█"
_LONGEST_SPARKLINE = 24
_SPARSE_START = 0.02  # Of the documents.
_ROOM_FOR_NAMES = 48  # Cells for a crosstab's first columns, before those of the values.


def print_comparison(found: comparing.Comparison, format: str, hint: str) -> None:
    if format != "table":
        print_rows(found.rows, format, comparing.COLUMNS)
    else:
        print_wrapped(printable(f"A: {found.name} ({counted(found.total, 'document')})"))
        print_wrapped(printable(f"B: {found.against} ({counted(found.against_total, 'document')})"))
        for direction, rows in groupby(found.rows, itemgetter("direction")):
            print_lines(["", f"{direction.capitalize()} common in A"])
            print_rows((_named(row, found.of) | _compared(row) for row in rows), format)
        print_lines([""])
    if found.both:
        say(f"In both groups, and so left out of each: {counted(found.both, 'document')}.")
    if found.significant:
        say(f"Of {found.tested:,} {found.of}, {found.significant:,} differ by more than chance would (q up to 0.05).")
    else:
        advice = "" if found.rows else " To see the nearest, add --all."
        say(f"None of {found.tested:,} {found.of} differs by more than chance would.{advice}")
    if format == "table" and found.rows and found.of == "topics":
        say(f"To read the passages: cooc-graph topic {found.rows[0]['id']}{where_flags(found.conditions)}{hint}")


def print_crosstab(found: Crosstab, format: str, shares: bool) -> None:
    """On screen, a table that is too wide goes on below."""
    rows = found.rows(shares)
    if format != "table":
        print_rows(rows, format, list(rows[0]))
        return
    own, values = list(rows[0])[found.of in ("terms", "codes") : 3], list(rows[0])[3:]
    if shares:
        rows[:-1] = [row | {value: _percent(row[value]) for value in values} for row in rows[:-1]]
    for number, some in enumerate(_fitting(values)):
        print_lines([""] * bool(number))
        print_rows(rows, format, [*own, *some])


def print_trend(found: trends.Trend, format: str, hint: str) -> None:
    """What rises and falls, if no names were given; or else each one's series."""
    series = {id: list(rows) for id, rows in groupby(found.series, itemgetter("id"))}
    if format != "table":
        rows, columns = (found.changes, trends.CHANGE_COLUMNS) if found.since else (found.series, trends.SERIES_COLUMNS)
        print_rows(rows, format, columns)
    elif found.since:
        for direction, changes in groupby(found.changes, itemgetter("direction")):
            print_lines([f"{direction.capitalize()} since {found.since}"])
            print_rows((_named(row, found.of) | _changed(row, _bulk(series[row["id"]])) for row in changes), format)
            print_lines([""])
    else:
        for id, rows in series.items():
            print_wrapped(printable(id if id == rows[0]["name"] else f"{id}  {rows[0]['name']}"))
            print_series(rows)
            print_lines([""])
    if found.since and not found.changes:
        say(f"No {found.of} rise or fall since {found.since} by more than chance would. To see the nearest, add --all.")
    elif found.since and format == "table":
        shown = _bulk(series[found.changes[0]["id"]])
        first, last = shown[0]["period"], shown[-1]["period"]
        say(f"The curves run from {first} to {last}, each on its own scale.")
        say(f"For one's counts: cooc-graph trend --of {found.of} {quoted(found.changes[0]['id'])}{hint}")
    note_undated(found.undated)


def print_series(rows: Sequence[Row]) -> None:
    """A bar for each period. One with no documents has no share, and shows as a gap."""
    highest = max(row["share"] or 0 for row in rows) or 1
    print_rows(
        (
            {column: row[column] for column in ("period", "documents", "total")}
            | {"share": _percent(row["share"]), "": "█" * round(_LONGEST_BAR * (row["share"] or 0) / highest)}
            for row in rows
        ),
        "table",
    )


def note_undated(count: int) -> None:
    if count:
        say(f"With no date, and so in no period: {counted(count, 'document')}.")


def _named(row: Row, of: str) -> Row:
    return {"name": row["name"]} if of in ("terms", "codes") else {"id": row["id"], "name": row["name"]}


def _compared(row: Row) -> Row:
    return {
        "A": row["documents"],
        "of A": percent(row["share"]),
        "B": row["against_documents"],
        "of B": percent(row["against_share"]),
        "ratio (95%)": f"{_figure(row['ratio'])} ({_figure(row['low'])}–{_figure(row['high'])})",
        "q": f"{row['q']:.3f}" if row["q"] >= 0.001 else "<0.001",
    }


def _changed(row: Row, series: Sequence[Row]) -> Row:
    return {
        "before": f"{row['before']:,} ({row['share_before']:.1%})",
        "after": f"{row['after']:,} ({row['share_after']:.1%})",
        "share": _sparkline(series),
    }


def _bulk(series: Sequence[Row]) -> Sequence[Row]:
    """Without the sparse periods at the start, whose shares are mostly noise, and would set the curve's scale."""
    running = list(accumulate(row["total"] for row in series))
    return series[bisect_right(running, _SPARSE_START * running[-1]) :]


def _sparkline(series: Sequence[Row]) -> str:
    """A block for each period, or for each run of them if there are many. A dot stands for having no documents."""
    step = -(-len(series) // _LONGEST_SPARKLINE)
    runs = [series[first : first + step] for first in range(0, len(series), step)]
    sums = [(sum(row["documents"] for row in run), sum(row["total"] for row in run)) for run in runs]
    highest = max(count / total for count, total in sums if total) or 1
    return "".join(_BLOCKS[round((len(_BLOCKS) - 1) * n / total / highest)] if total else "·" for n, total in sums)


def _figure(ratio: float) -> str:
    return f"{ratio:.0f}" if ratio >= 10 else f"{ratio:.1f}" if ratio >= 1 else f"{ratio:.2f}"


def _percent(share: float | None) -> str:
    return "" if share is None else percent(share)


def _fitting(values: list[str]) -> list[list[str]]:
    """The columns, in runs that each fit the terminal."""
    room, runs, used = line_width(), list[list[str]]([[]]), _ROOM_FOR_NAMES
    for value in values:
        width = min(max(cell_len(value), 6), 14) + 2
        if room and runs[-1] and used + width > room:
            runs, used = [*runs, []], _ROOM_FOR_NAMES
        runs[-1].append(value)
        used += width
    return runs
