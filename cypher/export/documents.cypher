// Every document, as a list of one list: the values of the properties named in $properties, the score of its tag for
// the $topic with that id, the ids of its themes, and those of its topics, best first.
// They are in the order of the $field if there is one, then of that score, and then of reading.
MATCH (document:Document)
WHERE document.position IS NOT NULL
WITH document, CASE WHEN $field IS NOT NULL THEN document[$field] END AS value, CASE WHEN $topic IS NOT NULL THEN
  head([(document)-[tag:TAGGED WHERE tag.score IS NOT NULL]->(:Topic {id: $topic}) | tag.score])
END AS score
ORDER BY value IS NULL OR value <> value, CASE WHEN $ascending THEN value END, value DESC, score DESC, document.position
RETURN [[
  [property IN $properties | document[property]],
  score,
  [(document)-[link:IN_THEME WHERE link.score IS NOT NULL]->(theme:Theme) | theme.id],
  COLLECT {
    MATCH (document)-[tag:TAGGED WHERE tag.score IS NOT NULL]->(topic:Topic)
    RETURN topic.id ORDER BY tag.score DESC, topic.rank
  }
]] AS rows
