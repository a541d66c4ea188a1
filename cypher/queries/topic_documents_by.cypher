// A topic's documents in the order of a field, such as citations. Those with no value come last.
//   $topic      a topic's id (required)
//   $field      a document field (required)
//   $ascending  whether the lowest value comes first
//   $limit      the most rows
// :param {topic: "t0123456789ab", field: "date", ascending: false, limit: 20}
MATCH (:Topic {id: $topic})<-[tag:TAGGED]-(document:Document)
WHERE tag.score IS NOT NULL AND document.position IS NOT NULL
WITH document, tag.score AS score, document[$field] AS value
ORDER BY value IS NULL OR value <> value, CASE WHEN $ascending THEN value END, value DESC, score DESC, document.position
LIMIT $limit
RETURN document.id AS id, CASE document.date_precision
  WHEN 'year' THEN left(toString(document.date), 4)
  WHEN 'month' THEN left(toString(document.date), 7)
  ELSE document.date
END AS date, value, score, document.name AS name
