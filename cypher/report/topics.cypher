// The best $limit topics, with the terms and their weights, the most telling first.
MATCH (topic:Topic)
WHERE topic.rank IS NOT NULL
WITH topic ORDER BY topic.rank LIMIT $limit
CALL (topic) {
  MATCH (topic)-[has:HAS_TERM]->(term:Term)
  WITH term, has ORDER BY has.rank
  RETURN collect(term.name) AS terms, collect(has.weight) AS weights
}
RETURN topic.id AS id, topic.rank AS rank, topic.name AS name, topic.documents AS documents, terms, weights
ORDER BY rank
