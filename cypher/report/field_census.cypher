// For each of $fields, how many distinct values it has in $sample documents, and how many of those have any.
MATCH (document:Document)
WHERE document.position IS NOT NULL
WITH document ORDER BY document.position * 7919 % 104729 LIMIT $sample
UNWIND $fields AS field
UNWIND [] + document[field] AS value
RETURN field, count(DISTINCT value) AS values, count(DISTINCT document) AS documents
