"""How topics, pyramids and passages are printed."""

import os
import sys
from collections.abc import Sequence

from cooc_graph.cli.console import printable
from cooc_graph.cli.contents import print_topic_table
from cooc_graph.cli.findings import note_undated, print_series
from cooc_graph.cli.output import print_lines, print_rows, print_wrapped
from cooc_graph.explore.library import Row, ask
from cooc_graph.explore.passages import Passage, one_line
from cooc_graph.explore.pyramid import Pyramid
from cooc_graph.export.cells import as_text
from cooc_graph.shell import quoted
from cooc_graph.store.connection import Store

_VARIATIONS_SHOWN = 20


def print_topics(rows: Sequence[Row], format: str) -> None:
    if format == "table":
        print_topic_table(rows)
    else:
        print_rows(rows, format, ["rank", "id", "name", "documents", "terms"])


def why_no_topics(store: Store, terms: Sequence[str], in_part: bool = False) -> str:
    if not ask(store, "topics", limit=1):
        if store.corpus()["topics"]:
            return f"Every topic is hidden. `cooc-graph edits{store.hint}` lists what you hid."
        return f"This corpus has no topics. Find them with `cooc-graph mine{store.hint}`."
    if in_part:
        return f"No topic {'that holds those terms ' * bool(terms)}tags any of those documents."
    hidden = ", but for any that you hid" * any(edit["edit"] == "hidden" for edit in ask(store, "edits"))
    if len(terms) > 1:
        return f"No topic holds all of: {', '.join(terms)}{hidden}. Try fewer, and put a phrase in quotes."
    term = quoted(terms[0])
    around = f"cooc-graph mine --around {term}{store.hint}"
    return f"No topic holds {term}{hidden}. Try `{around}`, or `cooc-graph neighbors`."


def print_topic(topic: Row, format: str, where: Sequence[str] = (), order_by: str | None = None) -> None:
    """As a page to read; or as one JSON object; or as CSV, with a row for each of its best documents."""
    documents = list(map(with_plain_passage, topic["best_documents"]))
    if format == "jsonl":
        print_rows([topic | {"best_documents": documents}], format)
        return
    if format == "csv":
        print_rows(documents, format, ["id", "date", "score", "name", "passage", *["value"] * bool(order_by)])
        return
    print_wrapped(printable(topic["name"]))
    part = printable(f" with {' and '.join(where)}") * bool(where)
    print_lines([f"Topic {topic['id']}, rank {topic['rank']:,}, in {topic['documents']:,} documents{part}"])
    print_lines(["Hidden, so it is in no list"] * topic["hidden"])
    print_lines([f"A variation of {topic['variant_of']}"] * bool(topic["variant_of"]) + ["", "Terms"])
    print_wrapped(printable(", ".join(topic["terms"])), indent=2)
    print_lines(["", printable(f"Documents by {order_by}") if order_by else "Best documents"] if documents else [])
    for row in topic["best_documents"]:
        print_passage(row, order_by and f"{order_by}: {as_text(row['value'])}")
        print_lines([""])
    if topic["trend"]:
        print_lines(["Trend"])
        print_series(topic["trend"])
        note_undated(topic["undated"])
        print_lines([""])
    if variations := topic["variations"]:
        shown = f", the best {_VARIATIONS_SHOWN} of {len(variations):,}" * (len(variations) > _VARIATIONS_SHOWN)
        print_lines([f"Variations{shown}"])
        print_topic_table(variations[:_VARIATIONS_SHOWN])
        print_lines([""])
    if topic["related"]:
        print_lines(["Related topics"])
        print_rows(topic["related"], format, ["id", "shared", "documents", "name", "terms"])


def print_pyramid(pyramid: Pyramid, format: str) -> None:
    """A table has a row for each tier, and the other formats one for each neighbour."""
    if format != "table":
        print_rows(pyramid.neighbors, format, ["tier", "term", "df", "support", "pmi", "weight", "reverse_weight"])
        return
    names = {pyramid.term: f"[{pyramid.term}]"}
    tiers = [(tier.name, [names.get(row["term"], row["term"]) for row in tier.terms]) for tier in pyramid.tiers]
    print_rows(({"documents": name, "terms, the closest first": terms} for name, terms in tiers), format)


def with_plain_passage(document: Row) -> Row:
    """For CSV and JSON: the `passage` as text, and its `highlights` beside it."""
    return document | {"passage": document["passage"].text, "highlights": document["passage"].spans}


def print_passage(document: Row, remark: str | None = None) -> None:
    """A line that says which document it is, and then its `passage`."""
    is_title = not document["passage"].text.startswith(one_line(document["name"]).rstrip("… "))
    facts = [document["id"], document["date"], remark, is_title and document["name"]]
    print_wrapped(printable(one_line(" · ".join(str(fact) for fact in facts if fact))), indent=2)
    print_wrapped(highlighted(document["passage"]), indent=4)


def highlighted(passage: Passage) -> str:
    return "".join(marked(part) if index % 2 else part for index, part in enumerate(map(printable, passage.parts())))


def marked(text: str) -> str:
    in_colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return f"\x1b[1;33m{text}\x1b[0m" if in_colour else f"**{text}**"
