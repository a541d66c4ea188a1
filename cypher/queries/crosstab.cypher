// The top themes, main topics or codes by the values of a field: a row for each pair, with its share of the value's documents.
//   $field  a document field (required)
//   $of     themes, topics or codes
//   $limit  the most themes, topics or codes, the largest first
// :param {field: "party", of: "themes", limit: 20}
MATCH (document:Document)
WHERE document.position IS NOT NULL
  AND CASE WHEN EXISTS { (document)-[:MENTIONS]->() } THEN true ELSE trim(document.text) <> '' END
UNWIND coalesce([] + document[$field], [null]) AS value
WITH value, collect(DISTINCT document) AS documents
WITH value, size(documents) AS total, documents
UNWIND documents AS document
CALL (document) {
  WITH document WHERE $of = 'themes'
  MATCH (document)-[link:IN_THEME WHERE link.score IS NOT NULL]->(node:Theme {level: 1}) RETURN node
  UNION ALL
  WITH document WHERE $of = 'topics'
  MATCH (document)-[link:TAGGED WHERE link.score IS NOT NULL]->(node:Topic) RETURN node
  UNION ALL
  WITH document WHERE $of = 'codes'
  MATCH (document)-[link:CODED WHERE link.score IS NOT NULL]->(node:Code WHERE node.coocGraphOrder IS NOT NULL) RETURN node
}
WITH node, value, total, count(*) AS documents
ORDER BY value
WITH node, collect({value: value, documents: documents, total: total}) AS cells, sum(documents) AS size
WHERE node.coocGraphHidden IS NULL AND NOT EXISTS { (node)-[:VARIANT_OF]->(:Topic) }
WITH node, cells ORDER BY size DESC, node.rank, node.name LIMIT $limit
UNWIND cells AS cell
RETURN coalesce(node.id, node.name) AS id, node.name AS name, cell.value AS value, cell.documents AS documents,
  cell.total AS total, 1.0 * cell.documents / cell.total AS share
