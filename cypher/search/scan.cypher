// The texts of all the documents.
MATCH (document:Document)
WHERE document.position IS NOT NULL
RETURN [document.position, document.id, toStringOrNull(document.text)] AS row
