// The positions of the documents that are not blank, and of those that are.
MATCH (document:Document)
WHERE document.position IS NOT NULL
WITH CASE WHEN EXISTS { (document)-[:MENTIONS]->() } THEN false ELSE trim(document.text) = '' END AS blank,
  collect(document.position) AS positions
RETURN coalesce(head(collect(CASE WHEN NOT blank THEN positions END)), []) AS written,
  coalesce(head(collect(CASE WHEN blank THEN positions END)), []) AS blank
