"""A stored corpus as files for other programs: tables, GraphML and SVG."""
