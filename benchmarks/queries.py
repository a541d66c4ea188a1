"""Time each library query on a warm server, and each read command beside a bare script that uses the driver.

    cooc-graph run ../shared/data/reuters21578.jsonl.gz --workspace reuters
    python benchmarks/queries.py reuters

Queries take their terms and documents from topics spread over the ranks, the best one included. A look-up should
take under 100 ms, a query over the whole corpus under 2 s, and a command at most 1.5 times the bare script, or 2 times
if it is `search` or `document`. The queries `search` and `similar_meaning` read all texts or vectors, and are left out.
"""

import argparse
import os
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

from cooc_graph.cli.output import print_rows
from cooc_graph.explore import library
from cooc_graph.explore.fields import field_values
from cooc_graph.explore.library import Row, ask
from cooc_graph.store.connection import Store

CLI = [sys.executable, str(Path(__file__).parents[1] / "cli.py")]
CORPUS_WIDE = {"terms", "topic_trend", "rising_topics", "typical_topics", "topic_by_field"}
CORPUS_WIDE |= {"contents", "compare", "crosstab", "trend", "topics_where"}
# The driver imports pandas if it finds it. A user's install has none, so the bare script is spared that.
BARE_SCRIPT = """
import os, sys
sys.modules["pandas"] = None
import neo4j
with neo4j.GraphDatabase.driver(os.environ["URI"], auth=("neo4j", os.environ["PASSWORD"])) as driver:
    print(driver.execute_query("MATCH (t:Topic {rank: 1}) RETURN t.name", database_="neo4j").records)
"""


def milliseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def samples(store: Store, count: int) -> list[dict[str, Any]]:
    """Sets of values for the library's parameters."""
    topics = [topic for topic in ask(store, "topics", limit=library.ALL) if topic["documents"]]
    chosen = topics[:: max(1, len(topics) // count)][:count]
    field = min(store.corpus().get("fields") or ["date"], key=lambda name: len(field_values(store, name).values))
    return [
        {
            "topic": topic["id"],
            "term": topic["terms"][0],
            "terms": topic["terms"][:2],
            "source": topic["terms"][0],
            "target": chosen[place - 1]["terms"][0],
            "document": ask(store, "topic_documents", topic=topic["id"], limit=1)[0]["id"],
            "name": topic["id"],
            "field": field,
            "value": next((row["value"] for row in ask(store, "topic_by_field", topic=topic["id"], field=field)), ""),
        }
        for place, topic in enumerate(chosen)
    ]


def time_query(store: Store, query: library.Query, values: list[dict[str, Any]]) -> Row:
    required = [parameter for parameter in query.parameters.values() if parameter.required]
    runs = [partial(ask, store, query.name, **{p.name: one.get(p.name, p.value) for p in required}) for one in values]
    rows = [len(run()) for run in runs]
    times = [median(milliseconds(run) for _ in range(3)) for run in runs]
    target = 2000 if query.name in CORPUS_WIDE else 100
    return {
        "query": query.name,
        "rows": round(median(rows)),
        "median ms": round(median(times)),
        "slowest ms": round(max(times)),
        "target ms": target,
        "met": max(times) < target,
    }


def time_command(store: Store, arguments: list[str], repeats: int, target: float) -> Row:
    """The command and the bare script take turns, so that both see the same machine."""
    assert store.server is not None
    login = {"URI": store.server.bolt_address, "PASSWORD": store.server.password}
    run = partial(subprocess.run, env=os.environ | login, capture_output=True, check=True)
    command = partial(run, [*CLI, *arguments, "--workspace", str(store.server.workspace.path)])
    bare = partial(run, [sys.executable, "-c", BARE_SCRIPT])
    command()
    ours, theirs = map(median, zip(*((milliseconds(command), milliseconds(bare)) for _ in range(repeats)), strict=True))
    ratio = ours / theirs
    times = {"ms": round(ours), "bare ms": round(theirs), "ratio": ratio}
    return {"command": " ".join(arguments), **times, "target": target, "met": ratio <= target}


def searches(store: Store, values: list[dict[str, Any]]) -> list[list[str]]:
    """Each form of search, words from a rare one to the commonest, and two documents."""
    words = [row["term"] for row in ask(store, "terms", limit=5000) if " " not in row["term"]]
    phrase = next((row["term"] for row in ask(store, "terms", limit=5000) if " " in row["term"]), words[0])
    common, usual, rare = words[len(words) // 30], words[len(words) // 5], words[-1]
    queries = [rare, usual, common, words[0], f'"{phrase}"', f"{usual[:5]}*", f"{usual} OR {rare} NOT {common}"]
    return [*(["search", query] for query in queries), *(["document", one["document"]] for one in values[:2])]


def analyses(values: dict[str, Any]) -> list[tuple[list[str], float]]:
    """Commands over a part of the corpus or all of it, each with its target."""
    part = ["--where", f"{values['field']}={values['value']}"]
    topics = [["topics", *part], ["topics", "--where", "date>=1900"]]
    counts = [["compare", *part], ["crosstab", values["field"]], ["trend"], ["trend", "1"]]
    counts += [
        [*command, "--of", of] for command, of in [(counts[0], "terms"), (counts[1], "topics"), (counts[2], "terms")]
    ]
    return [*((command, 2) for command in topics), *((command, 6) for command in counts)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("workspace", help="a workspace that holds a corpus with topics")
    parser.add_argument("--samples", type=int, default=10, help="how many sets of parameters to try on each query")
    parser.add_argument("--repeats", type=int, default=7, help="how many times to run each command")
    options = parser.parse_args()
    with Store(options.workspace) as store:
        store.read("CALL db.awaitIndexes(3600)")
        values = samples(store, options.samples)
        names = [name for name in library.names() if name not in ("search", "similar_meaning")]
        print_rows((time_query(store, library.query(name), values) for name in names), "table")
        print()
        term = values[0]["term"]
        commands = [["topics", term], ["topic", "1"], ["neighbors", term], ["concordance", term], ["query", "topics"]]
        rows = [time_command(store, command, options.repeats, 1.5) for command in commands]
        rows += [time_command(store, command, options.repeats, 2) for command in searches(store, values)]
        rows += [time_command(store, command, options.repeats, target) for command, target in analyses(values[0])]
        print_rows(rows, "table")


if __name__ == "__main__":
    main()
