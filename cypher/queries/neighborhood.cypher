// For Browser to draw: a term, its strongest neighbours and its best topics.
//   $term   a term (required)
//   $limit  the most neighbours
// :param {term: "tax", limit: 15}
MATCH (term:Term {name: $term})
RETURN term,
  COLLECT {
    MATCH path = (term)-[edge:CO_OCCURS]-(other:Term)
    WITH other, collect(path) AS paths, coalesce(max(edge.support), 0) AS support
    RETURN paths ORDER BY support DESC, other.name LIMIT $limit
  } AS neighbors,
  COLLECT {
    MATCH path = (term)<-[:HAS_TERM]-(topic:Topic WHERE topic.coocGraphHidden IS NULL)
    RETURN path ORDER BY topic.rank LIMIT 5
  } AS topics
