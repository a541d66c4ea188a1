// The themes and the main topics of the documents whose ids are in $ids, with how many of those each has. Of each kind,
// the $limit that have most.
UNWIND $ids AS id
MATCH (document:Document {id: id})
WITH collect(document) AS documents
RETURN COLLECT {
  UNWIND documents AS document
  MATCH (document)-[link:IN_THEME]->(theme) WHERE link.score IS NOT NULL
  WITH theme, count(*) AS matches
  WHERE theme:Theme AND theme.level IS NOT NULL AND theme.coocGraphHidden IS NULL
  RETURN theme {.id, .name, matches, .documents} AS row ORDER BY matches DESC, theme.level, theme.id LIMIT $limit
} AS themes, COLLECT {
  UNWIND documents AS document
  MATCH (document)-[tag:TAGGED]->(topic) WHERE tag.score IS NOT NULL
  WITH topic, count(*) AS matches
  WHERE topic:Topic AND topic.density IS NOT NULL AND topic.coocGraphHidden IS NULL
    AND NOT EXISTS { (topic)-[:VARIANT_OF]->(:Topic) }
  RETURN topic {.id, .name, matches, .documents} AS row ORDER BY matches DESC, topic.rank LIMIT $limit
} AS topics
