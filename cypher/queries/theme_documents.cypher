// From a theme to its best main topics to their documents.
//   $theme      a theme's id (required)
//   $limit      the most topics
//   $documents  the most documents for each topic
// :param {theme: "1", limit: 10, documents: 3}
MATCH (:Theme {id: $theme})<-[link:IN_THEME]-(topic:Topic)
WHERE link.score IS NOT NULL AND topic.density IS NOT NULL AND topic.coocGraphHidden IS NULL
  AND NOT EXISTS { (topic)-[:VARIANT_OF]->(:Topic) }
WITH topic ORDER BY topic.rank LIMIT $limit
CALL (topic) {
  MATCH (topic)<-[tag:TAGGED]-(document:Document)
  WHERE tag.score IS NOT NULL AND document.position IS NOT NULL
  RETURN document, tag.score AS score ORDER BY score DESC, document.position LIMIT $documents
}
RETURN topic.id AS topic, topic.name AS topic_name, document.id AS document, score, document.name AS name
