"""Use a new server's idle time to spare its first commands a wait.

Java runs the query planner slowly at first: on a cold server, planning is most of a short command. Nothing is written.
"""

import re
from typing import TYPE_CHECKING, Any

from cooc_graph.explore import library
from cooc_graph.store.schema import DOCUMENT, HAS_TERM, TAGGED, TERM, TOPIC, bound
from cooc_graph.store.statements import statement

if TYPE_CHECKING:
    from neo4j import Session, Transaction

# A plan is kept for the types of a statement's parameters, and for whether its transaction has written anything.
_EXAMPLES: dict[str, Any] = {
    **dict.fromkeys(["id", "name", "prefix", "squeezed", "term", "token"], "?"),
    **dict.fromkeys(["bridges", "lane", "lanes", "least", "rank", "step"], 1),
    **dict.fromkeys(["ends", "positions", "rows", "starts"], (0,)),
    "properties": ("name", None),
}
_LISTS_OF_KEYS = ("ids", "keys", "names", "spellings")
_READS = [
    *(statement(f"explore/{name}") for name in ("term", "term_spelled", "texts", "topic_named")),
    *(statement(f"read/{name}") for name in ("writers", "census", "indexes", "forms", "topics", "topics_holding")),
    *(statement(f"read/{name}") for name in ("neighborhood", "edges", "mentions", "mentioning", "lengths")),
    *(statement(f"read/{name}") for name in ("last_topic", "placements")),
    *(bound("read/nodes_by_key", label=kind.label, key=kind.key) for kind in (TERM, DOCUMENT)),
    bound("read/nodes", label=TOPIC.staged),
]
_FIRST_WRITES = ["write/take_over", "write/step", "write/leave"]
_LATER_WRITES = [
    bound("write/nodes", label=TOPIC.staged),
    *(bound("write/links", type=relation.type) for relation in (HAS_TERM, TAGGED)),
    bound("write/publish", staged=TOPIC.staged, label=TOPIC.label),
]


def warm_up(session: "Session", fits_in_cache: bool) -> None:
    """Run the short commands' reads, plan their writes and the library's queries, and fill the page cache."""
    commonest = library.query("terms")
    terms = session.run(commonest.cypher, commonest.bind({"limit": 3})).value("term")
    examples = _EXAMPLES | dict.fromkeys(_LISTS_OF_KEYS, terms)

    def run(runner: "Session | Transaction", cypher: str) -> None:
        names = re.findall(r"\$(\w+)", re.sub("//.*", "", cypher))
        runner.run(cypher, {name: examples[name] for name in names}).values()  # Sending rows is slow at first too.

    if fits_in_cache:
        run(session, statement("connection/touch_pages"))
    for cypher in _READS * 2:  # Java optimises what it has run more than once.
        run(session, cypher)
    for name in _FIRST_WRITES:
        run(session, f"EXPLAIN {statement(name)}")
    with session.begin_transaction() as transaction:
        transaction.run("CREATE ()")
        for cypher in _LATER_WRITES:
            run(transaction, f"EXPLAIN {cypher}")
        transaction.rollback()
    for query in map(library.query, library.names()):
        session.run(f"EXPLAIN {query.cypher}", {name: each.value for name, each in query.parameters.items()}).consume()
