// The best main topics.
//   $all    whether variations are listed too
//   $limit  the most rows
// :param {all: false, limit: 20}
MATCH (topic:Topic)
WHERE topic.rank IS NOT NULL AND topic.density IS NOT NULL AND topic.coocGraphHidden IS NULL
  AND ($all OR NOT EXISTS { (topic)-[:VARIANT_OF]->(:Topic) })
WITH topic ORDER BY topic.rank LIMIT $limit
RETURN topic.rank AS rank, topic.id AS id, topic.name AS name, topic.documents AS documents,
  COLLECT { MATCH (topic)-[has:HAS_TERM WHERE has.weight IS NOT NULL]->(term:Term) RETURN term.name ORDER BY has.rank } AS terms
