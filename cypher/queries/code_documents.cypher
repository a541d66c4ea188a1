// A code's documents, the surest first, each with the reason why it has the code.
//   $code   a code's name (required)
//   $limit  the most rows
// :param {code: "Price", limit: 20}
MATCH (code:Code {name: $code})<-[link:CODED]-(document:Document)
WHERE code.coocGraphOrder IS NOT NULL AND link.score IS NOT NULL AND document.position IS NOT NULL
WITH document, link ORDER BY link.score DESC, document.position LIMIT $limit
RETURN document.id AS id, link.score AS score, link.reason AS reason, document.name AS name
