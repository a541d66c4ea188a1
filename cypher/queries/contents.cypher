// What the corpus is about and how much of each: the top themes, and then the documents that fit none. Blanks are left out.
MATCH (document:Document)
WHERE document.position IS NOT NULL
  AND CASE WHEN EXISTS { (document)-[:MENTIONS]->() } THEN true ELSE trim(document.text) <> '' END
WITH count(*) AS total
MATCH (theme:Theme {level: 1})
// The documents of a hidden theme are among the others.
WITH total, CASE WHEN theme.coocGraphHidden IS NULL THEN theme END AS theme
ORDER BY toInteger(theme.id)
WITH total, collect(theme {.id, .name, documents: theme.documents}) AS themes, sum(theme.documents) AS placed
UNWIND themes + CASE WHEN placed < total THEN [{name: 'Other', documents: total - placed}] ELSE [] END AS row
RETURN row.id AS id, row.name AS name, row.documents AS documents, 1.0 * row.documents / total AS share
