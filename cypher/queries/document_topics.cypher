// A document's main topics, best first. Tags of your own, which have no score, come last.
//   $document  a document's id (required)
//   $all       whether variations are listed too
//   $limit     the most rows
// :param {document: "1", all: false, limit: 20}
MATCH (:Document {id: $document})-[tag:TAGGED]->(topic:Topic)
WHERE topic.density IS NOT NULL AND topic.coocGraphHidden IS NULL
  AND ($all OR NOT EXISTS { (topic)-[:VARIANT_OF]->(:Topic) })
WITH topic, tag ORDER BY coalesce(tag.score, 0) DESC, topic.rank LIMIT $limit
RETURN topic.id AS id, topic.name AS name, tag.score AS score,
  COLLECT { MATCH (topic)-[has:HAS_TERM WHERE has.weight IS NOT NULL]->(term:Term) RETURN term.name ORDER BY has.rank } AS terms
