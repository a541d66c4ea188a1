// A document's topics, best first.
//   $document  a document's id (required)
//   $limit     the most rows
// :param {document: "1", limit: 20}
MATCH (:Document {id: $document})-[tag:TAGGED]->(topic:Topic)
WITH topic, tag ORDER BY tag.score DESC, topic.rank LIMIT $limit
RETURN topic.id AS id, topic.name AS name, tag.score AS score,
  COLLECT { MATCH (topic)-[has:HAS_TERM]->(term:Term) RETURN term.name ORDER BY has.rank } AS terms
