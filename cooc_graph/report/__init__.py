"""A stored corpus as one web page that needs no other file and no network."""

from cooc_graph.report.page import Written, write_report

__all__ = ["Written", "write_report"]
