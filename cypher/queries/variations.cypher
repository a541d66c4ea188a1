// The variations of a main topic, best first: its facets and rewordings.
//   $topic  a topic's id (required)
//   $limit  the most rows
// :param {topic: "t0123456789ab", limit: 20}
MATCH (:Topic {id: $topic})<-[:VARIANT_OF]-(topic:Topic)
WHERE topic.density IS NOT NULL AND topic.coocGraphHidden IS NULL
WITH topic ORDER BY topic.rank LIMIT $limit
RETURN topic.rank AS rank, topic.id AS id, topic.name AS name, topic.documents AS documents,
  COLLECT { MATCH (topic)-[has:HAS_TERM WHERE has.weight IS NOT NULL]->(term:Term) RETURN term.name ORDER BY has.rank } AS terms
