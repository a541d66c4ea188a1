// The edges from the terms $names, as lists. A source is a place in $names.
UNWIND range(0, size($names) - 1) AS source
MATCH (:Term {name: $names[source]})-[edge:CO_OCCURS]->(target:Term)
WHERE edge.weight IS NOT NULL
RETURN collect(source) AS source, collect(target.name) AS target, collect(edge.weight) AS weight,
  collect(coalesce(edge.pmi, 0.0)) AS pmi, collect(coalesce(edge.support, 0.0)) AS support
