// A document: its text and fields, and its themes from the top down.
//   $document  a document's id (required)
// :param {document: "1"}
MATCH (document:Document {id: $document})
WHERE document.position IS NOT NULL
RETURN document.id AS id, document.name AS name, CASE document.date_precision
  WHEN 'year' THEN left(toString(document.date), 4)
  WHEN 'month' THEN left(toString(document.date), 7)
  ELSE document.date
END AS date, COLLECT {
  UNWIND keys(document) AS field
  WITH field WHERE NOT (field IN ['id', 'name', 'date', 'date_precision', 'text', 'position', 'coocGraphLoaded'])
  RETURN [field, document[field]] ORDER BY field
} AS fields, COLLECT {
  MATCH (document)-[link:IN_THEME]->(theme:Theme)
  WHERE link.score IS NOT NULL AND theme.level IS NOT NULL AND theme.coocGraphHidden IS NULL
  RETURN theme {.id, .name} AS row ORDER BY theme.level
} AS themes, COLLECT {
  MATCH (document)-[:CODED]->(code:Code)
  WHERE code.coocGraphOrder IS NOT NULL
  RETURN code.name ORDER BY code.coocGraphOrder
} AS codes, document.text AS text
