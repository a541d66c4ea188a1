// A row if any document has the property named $field, which the user may have added since loading.
MATCH (document:Document)
WHERE document[$field] IS NOT NULL
RETURN document.id AS id
LIMIT 1
