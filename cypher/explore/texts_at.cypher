// The ids and texts of the documents at $positions, in the order of reading.
MATCH (document:Document)
WHERE document.position IN $positions
RETURN document.id AS id, document.text AS text
ORDER BY document.position
