// The topic whose id is $id or whose rank is $rank.
CALL () {
  MATCH (topic:Topic {id: $id}) RETURN topic
  UNION
  MATCH (topic:Topic {rank: $rank}) RETURN topic
}
WITH topic
WHERE topic.density IS NOT NULL
RETURN topic.rank AS rank, topic.id AS id, topic.name AS name, topic.documents AS documents, topic.score AS score,
  topic.density AS density, head(COLLECT { MATCH (topic)-[:VARIANT_OF]->(main:Topic) RETURN main.id }) AS variant_of,
  topic.coocGraphHidden IS NOT NULL AS hidden
