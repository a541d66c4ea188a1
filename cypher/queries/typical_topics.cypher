// The main topics that are typical of the documents with one value in a field, such as an author or a label.
//   $field  a document field (required)
//   $value  its value, or one of them if it is a list (required)
//   $limit  the most rows
// :param {field: "party", value: "Whig", limit: 20}
WITH $field AS field, replace(toLower(toString($value)), ' ', '') AS wanted
MATCH (document:Document)
WHERE document.position IS NOT NULL
  AND CASE WHEN EXISTS { (document)-[:MENTIONS]->() } THEN true ELSE trim(document.text) <> '' END
WITH count(*) AS total, collect(CASE
  WHEN any(value IN [] + document[field]
    WHERE replace(toLower(toString(value)), ' ', '') = wanted OR value = toFloatOrNull(wanted))
  THEN document
END) AS chosen
CALL (chosen) {
  UNWIND chosen AS document
  MATCH (document)-[tag:TAGGED]->(topic:Topic)
  WHERE tag.score IS NOT NULL
  RETURN topic, count(*) AS documents
}
// Lift is how many times commoner the topic is among these documents than in the corpus.
WITH topic, documents, 1.0 * documents / size(chosen) AS share,
  1.0 * documents * total / (size(chosen) * topic.documents) AS lift
WHERE lift > 1 AND topic.density IS NOT NULL AND topic.coocGraphHidden IS NULL
  AND NOT EXISTS { (topic)-[:VARIANT_OF]->(:Topic) }
WITH * ORDER BY documents * log(lift) DESC, topic.rank LIMIT $limit
RETURN topic.id AS id, topic.name AS name, documents, share, lift
