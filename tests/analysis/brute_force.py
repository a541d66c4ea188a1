"""The slow, obvious twin of filters, counts and statistics, in polars and scipy."""

import polars as pl
import pytest
from scipy import stats

from cooc_graph.explore.comparing import compare
from cooc_graph.explore.crosstabs import crosstab
from cooc_graph.explore.library import ALL, ask
from cooc_graph.explore.parts import select
from cooc_graph.explore.search import search
from cooc_graph.explore.topics import find_topics
from cooc_graph.explore.trends import trend
from tests.search.plain_scan import scan, typed

_LINKS = {
    "themes": "(d:Document)-[:IN_THEME]->(g:Theme)",
    "topics": "(d:Document)-[:TAGGED]->(g:Topic) WHERE NOT (g)-[:VARIANT_OF]->()",
    "terms": "(d:Document)-[:MENTIONS]->(g:Term)",
    "codes": "(d:Document)-[:CODED]->(g:Code)",
}


class BruteForce:
    """`frame` has the documents as they were given, and the store has the same."""

    def __init__(self, store, frame):
        self.store, self.frame = store, frame.with_row_index("position")
        self.written = self.frame.filter(pl.col("text").str.strip_chars() != "")
        self._links = {}

    def links(self, of):
        if of not in self._links:
            cypher = f"MATCH {_LINKS[of]} RETURN collect(d.id), collect(coalesce(g.id, g.name))"
            self._links[of] = pl.DataFrame(self.store.lists(cypher), ["id", "group"], orient="col")
        return self._links[of]

    def counts(self, of, chosen):
        return dict(self.links(of).join(self.written.filter(chosen), on="id")["group"].value_counts().rows())

    def check_part(self, where, chosen):
        assert select(self.store, where).positions == self.frame.filter(chosen)["position"].to_list()
        counts = self.counts("topics", chosen)
        listed = find_topics(self.store, limit=15, where=where)
        assert [row["documents"] for row in listed] == sorted(counts.values(), reverse=True)[:15]
        assert all(counts[row["id"]] == row["documents"] for row in listed)
        part = select(self.store, where)
        themes = {row["id"]: row["documents"] for row in ask(self.store, "themes", within=part) if row["documents"]}
        assert themes == self.counts("themes", chosen)
        assert sum(row["documents"] for row in ask(self.store, "contents", within=part)) == len(
            self.written.filter(chosen)
        )

    def check_search(self, required, excluded=(), where=None, chosen=True):
        frame = self.frame.filter(chosen)
        ids = frame["id"].filter(scan(frame["text"], required, excluded)).to_list()
        assert ids
        self.store.read("CALL db.awaitIndexes()")
        found = search(self.store, typed(required, excluded), where, limit=ALL, groups=ALL)
        assert (found.matches, {row["id"] for row in found.documents}) == (len(ids), set(ids))
        for of, rows in ("themes", found.themes), ("topics", found.topics):
            assert {row["id"]: row["matches"] for row in rows} == self.counts(of, pl.col("id").is_in(ids))
        [first] = search(self.store, typed(required, excluded), where, limit=0, groups=1).themes
        assert first["matches"] == found.themes[0]["matches"]
        assert not any(
            row["id"].startswith(f"{first['id']}.") and row["matches"] == first["matches"] for row in found.themes
        )

    def check_comparison(self, of, where, first, against=None, second=None):
        first = first.fill_null(False)
        second = ~first if second is None else second.fill_null(False)
        first, second = first & ~second, second & ~first
        found = compare(self.store, where, against, of, limit=ALL, all=True)
        m, n = len(self.written.filter(first)), len(self.written.filter(second))
        a, b = self.counts(of, first), self.counts(of, second)
        assert (found.total, found.against_total) == (m, n)
        assert {row["id"]: (row["documents"], row["against_documents"]) for row in found.rows} == {
            id: (a.get(id, 0), b.get(id, 0)) for id in a | b
        }
        assert [row["q"] for row in found.rows] == pytest.approx(
            stats.false_discovery_control([min(row["p"], 1) for row in found.rows])
        )
        for row in found.rows[:: max(1, len(found.rows) // 40)]:
            x, y = row["documents"], row["against_documents"]
            assert (row["share"], row["against_share"]) == (x / m, y / n)
            assert row["p"] == pytest.approx(stats.fisher_exact([[x, m - x], [y, n - y]]).pvalue, rel=1e-6, abs=1e-290)
            if x and y:
                risk = stats.contingency.relative_risk(x, m, y, n)
                expected = risk.relative_risk, *risk.confidence_interval()
                assert (row["ratio"], row["low"], row["high"]) == pytest.approx(expected)

    def check_crosstab(self, of, field, value, where=None, chosen=True):
        """`value` gives the name of a document's column, or a list of them."""
        found = crosstab(self.store, field, of, where=where, level=0)
        cells = self.written.filter(chosen).select("id", value=value)
        cells = cells.explode("value").unique() if cells["value"].dtype == pl.List else cells
        cells = cells.with_columns(pl.col("value").cast(pl.String).fill_null("(none)"))
        totals = {value: total for value, total in zip(found.values, found.totals, strict=True) if total}
        assert totals == dict(cells["value"].value_counts().rows())
        expected = self.links(of).join(cells, on="id").group_by("group", "value").len().rows()
        assert {
            (group["id"], value, count)
            for group in found.groups
            for value, count in zip(found.values, group["counts"], strict=True)
            if count and group["id"]
        } == set(expected)

    def check_trend(self, of, period, name):
        """`name` gives the name of a document's period."""
        found = trend(self.store, of, period=period, all=True)
        dated = self.written.drop_nulls("date").with_columns(period=name)
        assert found.undated == len(self.written) - len(dated)
        before, after = (
            self.counts(of, side) for side in (pl.col("date") < found.since, pl.col("date") >= found.since)
        )
        assert found.changes
        for row in found.changes:
            assert (row["before"], row["after"]) == (before.get(row["id"], 0), after.get(row["id"], 0))
            assert (row["share_after"] > row["share_before"]) == (row["direction"] == "rising")
        totals = dict(dated["period"].value_counts().rows())
        counts = {(g, p): n for g, p, n in self.links(of).join(dated, on="id").group_by("group", "period").len().rows()}
        for row in found.series:
            assert row["total"] == totals.get(row["period"], 0)
            assert row["documents"] == counts.get((row["id"], row["period"]), 0)
            assert row["share"] == (row["documents"] / row["total"] if row["total"] else None)
        assert {row["period"] for row in found.series} >= totals.keys()
