"""How the results of a search, a concordance and a document are printed."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.cells import cell_len, set_cell_size

from cooc_graph.cli.console import printable, say
from cooc_graph.cli.output import line_width, print_lines, print_rows, print_wrapped
from cooc_graph.cli.views import highlighted, marked, print_passage, with_plain_passage
from cooc_graph.explore.library import Row
from cooc_graph.explore.passages import Passage, one_line
from cooc_graph.export.cells import as_text

if TYPE_CHECKING:
    from cooc_graph.explore.search import Found

_GROUP_COLUMNS = ["id", "matches", "documents", "name"]


def print_found(found: "Found", of: str | None, format: str, where: Sequence[str], meaning: bool) -> None:
    """As a page to read, or as the rows of one of its lists, with the count as a note."""
    part = f" with {' and '.join(where)}" * bool(where)
    count = f"1 document{part} matches" if found.matches == 1 else f"{found.matches:,} documents{part} match"
    headline = f"{count} {found.query}"
    if meaning:
        headline = f"The {found.matches:,} documents{part} nearest in meaning to: {one_line(found.query)}"
    if format != "table":
        say(headline)
        if of == "documents":
            print_rows(map(with_plain_passage, found.documents), format, ["id", "date", "score", "name", "passage"])
        else:
            print_rows(found.themes if of == "themes" else found.topics, format, _GROUP_COLUMNS)
        return
    print_wrapped(printable(headline))
    for row in found.documents:
        print_lines([""])
        print_passage(row, f"similarity {row['score']:.2f}" if meaning else None)
    for name, rows in ("themes", found.themes), ("topics", found.topics):
        if of in (None, name):
            _print_table(name.capitalize(), rows, _GROUP_COLUMNS)


def print_concordance(rows: Sequence[Row], format: str) -> None:
    """In a table the matches are one above the other, and the context is cut to fit the terminal."""
    if format != "table" or not rows:
        print_rows(rows, format, ["document", "date", "left", "match", "right"])
        return
    lines = [[printable(one_line(row[part])) for part in ("document", "left", "match", "right")] for row in rows]
    ids, lefts, matches, rights = (max(map(cell_len, column)) for column in zip(*lines, strict=True))
    if width := line_width():
        side = max(12, (width - ids - matches - 6) // 2)
        lefts, rights = min(lefts, side), min(rights, side)
    print_lines(
        f"{set_cell_size(id, ids)}  {set_cell_size(left[::-1], lefts)[::-1]}{marked(match)}"
        f"{set_cell_size(right, rights)}".rstrip()
        for id, left, match, right in lines
    )


def print_document(document: Row, format: str) -> None:
    """As a page to read; or as one JSON object; or as one row of CSV, in which lists are joined."""
    if format == "jsonl":
        print_rows([document], format)
        return
    if format == "csv":
        print_rows([_as_one_row(document)], format)
        return
    text = document["text"]
    if not one_line(text).strip().startswith(name := one_line(as_text(document["name"])).rstrip("… ")):
        print_wrapped(printable(name))
    print_wrapped(printable(one_line(f"Document {document['id']}" + f", {document['date']}" * bool(document["date"]))))
    for field, value in document["fields"].items():
        print_wrapped(printable(one_line(f"{field}: {as_text(value, ', ')}")), indent=2)
    print_lines([""])
    for line in highlighted(Passage(text, document["highlights"])).split("\n"):
        if line_width():
            print_wrapped(line.expandtabs())
        else:
            print_lines([line])
    _print_table("Themes", document["themes"], ["id", "name"])
    _print_table("Codes", [{"name": name} for name in document["codes"]], ["name"])
    _print_table("Topics", document["topics"], ["id", "score", "name", "terms"])
    _print_table(
        "Similar documents",
        document["similar"],
    )


def _as_one_row(document: Row) -> Row:
    lists = {
        "themes": [theme["name"] for theme in document["themes"]],
        "topics": [topic["name"] for topic in document["topics"]],
        "codes": document["codes"],
        "similar": [other["id"] for other in document["similar"]],
    }
    row = {column: document[column] for column in ("id", "name", "date")} | document["fields"]
    for column, values in lists.items():
        while column in row:  # The user's field keeps its name.
            column = f"mined_{column}"
        row[column] = values
    return row | {"text": document["text"]}


def _print_table(title: str, rows: Sequence[Row], columns: Sequence[str] = ()) -> None:
    if rows:
        print_lines(["", title])
        print_rows(rows, "table", columns)
