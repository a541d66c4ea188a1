// The codes in the order of the codebook, each with its documents and their share of those that are not blank.
MATCH (document:Document)
WHERE document.position IS NOT NULL
  AND CASE WHEN EXISTS { (document)-[:MENTIONS]->() } THEN true ELSE trim(document.text) <> '' END
WITH count(*) AS total
MATCH (code:Code)
WHERE code.coocGraphOrder IS NOT NULL
WITH total, code ORDER BY code.coocGraphOrder
RETURN code.name AS code, code.documents AS documents, 1.0 * code.documents / total AS share
