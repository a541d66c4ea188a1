// A few documents' ids that end with $ending. An id that was made from a file's name ends with the number of a row.
MATCH (document:Document)
WHERE document.id ENDS WITH $ending AND document.position IS NOT NULL
RETURN document.id AS id
ORDER BY size(id), id
LIMIT 3
