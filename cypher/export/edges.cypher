// Every edge, as a list of [source, target, weight, pmi, support] for each source.
MATCH (source:Term)
WITH source, source.name AS name ORDER BY name
RETURN COLLECT {
  MATCH (source)-[edge:CO_OCCURS]->(target:Term)
  WITH [name, target.name, edge.weight, edge.pmi, edge.support] AS row
  RETURN row ORDER BY row[2] DESC, row[1]
} AS rows
