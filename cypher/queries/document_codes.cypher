// A document's codes, the surest first, each with the reason why it has it.
//   $document  a document's id (required)
// :param {document: "1"}
MATCH (:Document {id: $document})-[link:CODED]->(code:Code)
WHERE code.coocGraphOrder IS NOT NULL AND link.score IS NOT NULL
WITH code, link ORDER BY link.score DESC, code.coocGraphOrder
RETURN code.name AS code, link.score AS score, link.reason AS reason
