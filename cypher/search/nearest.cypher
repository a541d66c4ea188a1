// The $limit documents whose vectors have the highest cosine with $vector. Neo4j's function gives it from 0 to 1.
MATCH (document:Document)
WHERE document.position IS NOT NULL
MATCH (document)-[:HAS_EMBEDDING]->(embedding:CoocGraphEmbedding)
WITH document, 2 * vector.similarity.cosine(embedding.vector, $vector) - 1 AS similarity
ORDER BY similarity DESC, document.position
LIMIT $limit
RETURN document.position AS position, document.id AS id, similarity, document.name AS name
