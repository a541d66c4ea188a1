"""The language of searches: words, "a phrase", prefix*, OR and NOT. It needs no server.

>>> query = parse('cuba OR spain "peace treat*" NOT war')
>>> query.matches("Cuba's peace-treaties"), query.mask(["Spain", None])
(True, [False, False])
>>> query.spans("Cuba's peace-treaties")
[(0, 4), (7, 21)]
"""

from cooc_graph.search.parsing import parse
from cooc_graph.search.query import Query

__all__ = ["Query", "parse"]
