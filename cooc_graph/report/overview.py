"""What the page says of the corpus as a whole: its dates and language, its map, and what is rising."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from cooc_graph.explore.pyramid import TIERS, Tier
from cooc_graph.explore.trends import trend
from cooc_graph.map.contents import Contents, MapTheme, MapTopic
from cooc_graph.map.figure import Map
from cooc_graph.progress import stage
from cooc_graph.report.catalog import Catalog
from cooc_graph.report.subjects import OTHER, Subject
from cooc_graph.terms.languages import function_words, language_codes
from cooc_graph.terms.negators import MOST_FILLERS, negators, wordings

_RISING = 6


def facts(catalog: Catalog, corpus: Mapping[str, Any]) -> dict[str, Any]:
    """`corpus` has the properties of the Corpus node."""
    dates, timeline = sorted(set(catalog.dates) - {""}), catalog.timeline
    languages = language_codes(corpus.get("language"))
    return {
        "part": catalog.part and catalog.part.name,
        "stale": corpus.get("stale", False),
        "dates": dates[:1] + dates[-1:],
        "period": timeline.period,
        "periods": list(zip(timeline.names, timeline.totals, strict=True)),
        "tiers": [[least, Tier(least, []).name] for least in TIERS[:-1]],
        "stopWords": sorted({word for code in languages for word in function_words(code)}),
        "negations": {word: wordings(word) for word in negators(languages).values() if corpus.get("negation")},
        "mostFillers": MOST_FILLERS,
    }


def map_data(topics: Sequence[Subject], themes: Sequence[Subject], catalog: Catalog) -> dict[str, Any] | None:
    """As `export map` lays it out, from what has been read already. None if there is nothing to draw."""
    listed = [theme.row for theme in themes if theme.row["id"] != OTHER]
    # Themes come level by level, so a topic's last one is its narrowest.
    theme_of = {place: row["id"] for row in listed for place in row["topics"]}
    main = [(topic, theme_of.get(place, "")) for place, topic in enumerate(topics) if not topic.row["variant_of"]]
    listed.sort(key=lambda row: [*map(int, row["id"].split("."))])
    contents = Contents.of(
        [MapTopic(topic.row["id"], topic.row["name"], theme) for topic, theme in main],
        [MapTheme(row["id"], row["name"], row["documents"]) for row in listed],
        [topic.documents for topic, _ in main],
        np.array(catalog.dates, "datetime64[D]"),
    )
    with stage("Laying out the map"):
        return None if contents.is_empty else Map(contents).data()


def rising(catalog: Catalog, topics: Sequence[Subject]) -> list[list[Any]]:
    """As `cooc-graph trend` lists them: each one's id, the turning day, and its shares before and since."""
    if not topics or len(catalog.timeline.places) < 2:
        return []
    changes = trend(catalog.store, where=catalog.part, limit=_RISING).changes
    rows = (row for row in changes if row["direction"] == "rising")
    return [[row["id"], str(row["since"]), row["share_before"], row["share_after"]] for row in rows]
