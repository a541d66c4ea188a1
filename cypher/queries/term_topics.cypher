// The main topics that hold a term, best first.
//   $term   a term (required)
//   $all    whether variations are listed too
//   $limit  the most rows
// :param {term: "tax", all: false, limit: 20}
MATCH (:Term {name: $term})<-[has:HAS_TERM]-(topic:Topic)
WHERE has.weight IS NOT NULL AND topic.density IS NOT NULL AND topic.coocGraphHidden IS NULL
  AND ($all OR NOT EXISTS { (topic)-[:VARIANT_OF]->(:Topic) })
WITH topic ORDER BY topic.rank LIMIT $limit
RETURN topic.rank AS rank, topic.id AS id, topic.name AS name, topic.documents AS documents,
  COLLECT { MATCH (topic)-[has:HAS_TERM WHERE has.weight IS NOT NULL]->(term:Term) RETURN term.name ORDER BY has.rank } AS terms
