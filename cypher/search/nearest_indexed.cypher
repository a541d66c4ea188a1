// As nearest.cypher, among the $candidates vectors that the vector index finds.
CALL db.index.vector.queryNodes('cooc_graph_embedding_vector', $candidates, $vector) YIELD node AS embedding
MATCH (document:Document)-[:HAS_EMBEDDING]->(embedding)
WHERE document.position IS NOT NULL
WITH document, 2 * vector.similarity.cosine(embedding.vector, $vector) - 1 AS similarity
ORDER BY similarity DESC, document.position
LIMIT $limit
RETURN document.position AS position, document.id AS id, similarity, document.name AS name
