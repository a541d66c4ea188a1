// The main topics that most often tag the same documents as a topic, and how many they share.
//   $topic  a topic's id (required)
//   $limit  the most rows
// :param {topic: "t0123456789ab", limit: 10}
MATCH (given:Topic {id: $topic})<-[own:TAGGED]-(document:Document)
WHERE own.score IS NOT NULL AND document.position IS NOT NULL
MATCH (document)-[tag:TAGGED]->(topic:Topic)
WHERE topic <> given AND tag.score IS NOT NULL
WITH topic, count(*) AS shared
WHERE topic.density IS NOT NULL AND topic.coocGraphHidden IS NULL AND NOT EXISTS { (topic)-[:VARIANT_OF]->(:Topic) }
WITH topic, shared ORDER BY shared / sqrt(topic.documents) DESC, topic.rank LIMIT $limit
RETURN topic.id AS id, topic.name AS name, shared, topic.documents AS documents,
  COLLECT { MATCH (topic)-[has:HAS_TERM WHERE has.weight IS NOT NULL]->(term:Term) RETURN term.name ORDER BY has.rank } AS terms
