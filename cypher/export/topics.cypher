// Every topic in rank order, as one list of [rank, id, name, score, size, density, documents, terms, variant_of].
MATCH (topic:Topic)
WHERE topic.density IS NOT NULL AND topic.coocGraphHidden IS NULL
WITH topic ORDER BY topic.rank
WITH topic,
  COLLECT { MATCH (topic)-[has:HAS_TERM WHERE has.weight IS NOT NULL]->(term:Term) RETURN term.name ORDER BY has.rank } AS terms
RETURN collect([
  topic.rank, topic.id, topic.name, topic.score, topic.size, topic.density, topic.documents, terms,
  head(COLLECT { MATCH (topic)-[:VARIANT_OF]->(main:Topic) RETURN main.id })
]) AS rows
