"""What the commands that build print when they are done."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from cooc_graph.cli import contents
from cooc_graph.cli.console import say
from cooc_graph.cli.output import print_lines, print_rows
from cooc_graph.explore.library import ask
from cooc_graph.shell import quoted

if TYPE_CHECKING:
    from cooc_graph.corpus.documents import Documents
    from cooc_graph.graph.graph import Graph
    from cooc_graph.jobs import Appended, Mined
    from cooc_graph.model import Model
    from cooc_graph.settings import Settings
    from cooc_graph.store.connection import Store
    from cooc_graph.topics.topic import Topic

BEST = 20
"""How many topics are printed, unless a limit is given."""
_COLUMNS = ("rank", "id", "score", "terms")
_CHANGES_SHOWN = 10


def loaded(graph: "Graph") -> None:
    _say_choices(graph.settings)
    say(f"Stored {_contents(graph)}.")


def ran(store: "Store", model: "Model", documents: "Documents", limit: int, format: str) -> None:
    import numpy as np

    from cooc_graph.fitting import shortness

    blank, repeats = documents.blanks_and_repeats()
    written = len(documents) - blank
    if format == "table":
        contents.print_themes(contents.contents_of(model.themes, written))
    print_topics(model.topics, limit, format)
    loaded(model.graph)
    if blank or repeats:
        say(f"Blank texts, which are in no theme or share: {blank:,}. Exact repeats, which all count: {repeats:,}.")
    if model.themes:
        say(f"Found {counted(len(model.themes), 'theme')}, {len(model.themes.children())} of them at the top.")
    tagged = int(np.count_nonzero(np.bincount(model.tags.document)))
    say(
        f"Found {counted(len(model.topics), 'topic')}, and tagged {counted(tagged, 'document')}.{_folded(model.topics)}"
    )
    if model.topics and 2 * tagged < written and (model.settings.min_confidence or model.settings.connectivity > 0.5):
        more = f"cooc-graph mine --connectivity 0.5 --min-confidence 0{store.hint}"
        say(f"Few terms recur together in these texts. For more topics, though weaker ones: {more}")
    if model.vectors is None and written and shortness(len(model.graph.mentions.terms.values), written):
        say("Short texts often say one thing in different words. To group them by meaning too, run with --embeddings.")
    suggest(store, model.topics, has_themes=bool(model.themes))


def stored(store: "Store", topics: Sequence["Topic"], limit: int, format: str) -> None:
    """What `ran` leads with, for a corpus that is stored."""
    if format == "table":
        contents.print_themes(ask(store, "contents"))
    print_topics(topics, limit, format)


def appended(counts: "Appended") -> None:
    say(
        f"Added {counted(counts.added, 'document')}, replaced {counts.replaced:,} and left {counts.unchanged:,} "
        f"unchanged. Tagged {counts.tagged:,} with the stored topics."
    )


def tagged(
    topics: Mapping[str, Sequence[tuple["Topic", float]]],
    codes: Mapping[str, Sequence[tuple[str, float, str]]],
    limit: int,
    format: str,
) -> None:
    """The `topics` and `codes` of new documents, by id. `codes` is empty if the corpus has none."""
    columns, rows = ["document", "topic", "score", "terms"], []
    for id, tags in topics.items():
        shown = [tag for tag in tags if format != "table" or not tag[0].variant_of][: limit or None]
        own = [dict(zip(columns, (id, topic.id, score, list(topic.terms)), strict=True)) for topic, score in shown]
        if format == "table":
            own = [row | {"name": topic.name} for row, (topic, _) in zip(own, shown, strict=True)]
        elif codes:  # A file has one kind of row, so each has all its document's codes.
            names = [name for name, _, _ in codes[id]]
            own = [row | {"codes": names} for row in own or [dict.fromkeys(columns) | {"document": id}] * bool(names)]
        rows += own
    print_rows(
        rows, format, [*columns[:3], "name", "terms"] if format == "table" else columns + ["codes"] * bool(codes)
    )
    if codes and format == "table":
        links = [(id, *code) for id in codes for code in codes[id]]
        print_lines([""] * bool(rows and links))
        print_rows([dict(zip(("document", "code", "score", "reason"), link, strict=True)) for link in links], format)
    coded = f", and coded {sum(map(bool, codes.values())):,}" * bool(codes)
    say(f"Tagged {sum(map(bool, topics.values())):,} of {counted(len(topics), 'document')}{coded}.")


def mined(
    store: "Store", result: "Mined", limit: int, format: str, around: str | None = None, changes: bool = False
) -> None:
    settings, topics, new, gone = result
    groups = {"new": _shown(new), "gone": _shown(gone)}
    if changes:
        rows = ({"change": change} | _row(topic) for change, group in groups.items() for topic in group)
        print_rows(rows, format, ("change", *_COLUMNS))
    elif around is not None:
        print_topics(list(dict.fromkeys([*new, *topics])), limit, format, variations=True)
    else:
        stored(store, topics, limit, format)
    _say_choices(settings)
    kept = len(topics) - len(new)
    if around is not None:
        say(f"Added {counted(len(new), 'topic')} around {around!r}, which is now in {len(topics):,}.")
    elif kept or gone:
        for change, group in groups.items() if not changes else ():
            for topic in group[:_CHANGES_SHOWN]:
                say(f"  {change:4}  {topic.id}  {topic.name}")
            if len(group) > _CHANGES_SHOWN:
                say(f"  {change:4}  and {len(group) - _CHANGES_SHOWN:,} more")
        parts = f"{kept:,} kept, {len(new):,} new, {len(gone):,} gone"
        say(f"Stored {counted(len(topics), 'topic')}: {parts}.{_folded(topics)}")
    else:
        say(f"Stored {counted(len(topics), 'topic')}.{_folded(topics)}")
    suggest(store, new or topics if around else topics, around)


def print_topics(topics: Sequence["Topic"], limit: int, format: str, variations: bool = False) -> None:
    """On screen, the main topics, unless `variations` are asked for. The other formats have them all."""
    topics = _shown(topics)
    if format == "table":
        contents.print_topics([topic for topic in topics if variations or not topic.variant_of][: limit or None])
    else:
        print_rows(map(_row, topics[: limit or None]), format, _COLUMNS)


def suggest(store: "Store", topics: Sequence["Topic"], term: str | None = None, has_themes: bool = False) -> None:
    topics = _shown(topics)
    commands = [f"topic {topics[0].id}", f"topics {quoted(term or topics[0].terms[0])}"] if topics else ["query terms"]
    for place, command in enumerate([*commands, *["themes show 1"] * has_themes]):
        say(f"{'  or' if place else 'Next'}: cooc-graph {command}{store.hint}")


def suggest_mining(store: "Store") -> None:
    say(f"Next, to bring the topics up to date: cooc-graph mine{store.hint}")


def after_removing(store: "Store") -> None:
    say(f"Their words stay in terms, topics and themes until the next: cooc-graph mine{store.hint}")
    if store.server:
        say(f"Their text can be read in the workspace's files until: cooc-graph db compact{store.hint}")
    else:
        say("Their text can be read in your server's files, logs and backups until those are written anew.")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _shown(topics: Sequence["Topic"]) -> list["Topic"]:
    return [topic for topic in topics if not topic.hidden]


def _row(topic: "Topic") -> dict[str, Any]:
    return {"rank": topic.rank, "id": topic.id, "score": topic.score, "terms": list(topic.terms)}


def _folded(topics: Sequence["Topic"]) -> str:
    main = sum(topic.variant_of is None for topic in _shown(topics))
    rest = "variations or hidden" if any(topic.hidden for topic in topics) else "variations"
    return f" Lists show the {main:,} main topics; the rest are {rest}." * (main < len(topics))


def _contents(graph: "Graph") -> str:
    documents, terms = counted(graph.document_count, "document"), counted(len(graph.vocabulary), "term")
    return f"{documents}, {terms} and {counted(len(graph.edges.source), 'edge')}"


def _say_choices(settings: "Settings") -> None:
    values = {name.replace("_", "-"): getattr(settings, name) for name in settings.chosen}
    flags = [
        f"--{name}" if value is True else f"--{name} {value:g}" if isinstance(value, float) else f"--{name} {value}"
        for name, value in values.items()
        if value is not False
    ]
    if flags:
        say(f"Settings chosen for this corpus: {' '.join(flags)}")
