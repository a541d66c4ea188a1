// The pairs of codes that share documents, those that share most first.
//   $limit  the most rows
// :param {limit: 20}
MATCH (code:Code)<-[link:CODED]-(document:Document)-[second:CODED]->(later:Code)
WHERE code.coocGraphOrder < later.coocGraphOrder AND link.score IS NOT NULL AND second.score IS NOT NULL
  AND document.position IS NOT NULL
WITH code, later, count(*) AS shared
ORDER BY shared DESC, code.coocGraphOrder, later.coocGraphOrder LIMIT $limit
RETURN code.name AS code, later.name AS other, shared AS documents
