// Every tag, as a list of [document, topic, score] for each document, in reading order.
MATCH (document:Document)
WITH document, document.id AS id ORDER BY document.position
RETURN COLLECT {
  MATCH (document)-[tag:TAGGED]->(topic:Topic)
  RETURN [id, topic.id, tag.score] ORDER BY tag.score DESC, topic.rank
} AS rows
