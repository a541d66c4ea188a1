"""The private Neo4j server of a workspace."""

from cooc_graph.store.server.importer import ARRAY_DELIMITER, LONGEST_PLAIN_ROW
from cooc_graph.store.server.private import PrivateServer

__all__ = ["ARRAY_DELIMITER", "LONGEST_PLAIN_ROW", "PrivateServer"]
