// Every tag, as a list of [document, topic, score] for each 200 documents, in reading order.
// Users' own tags are among them, with no score. In the $whole corpus, so are those of their own Document nodes.
MATCH (document:Document)
WHERE $whole OR document.position IS NOT NULL
WITH document ORDER BY document.position
WITH collect(document) AS documents
UNWIND range(0, size(documents) - 1, 200) AS start
WITH documents[start..start + 200] AS some
RETURN COLLECT {
  UNWIND some AS document
  MATCH (document)-[tag:TAGGED]->(topic:Topic WHERE topic.coocGraphHidden IS NULL)
  RETURN [document.id, topic.id, tag.score] ORDER BY document.position, coalesce(tag.score, 0) DESC, topic.rank
} AS rows
