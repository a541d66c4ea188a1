// The documents nearest in meaning to a document, if the corpus has embeddings. It compares every vector.
//   $document  a document's id (required)
//   $limit     the most rows
// :param {document: "1", limit: 10}
MATCH (given:Document {id: $document})-[:HAS_EMBEDDING]->(own:CoocGraphEmbedding)
WITH given, own.vector AS wanted
MATCH (document:Document)-[:HAS_EMBEDDING]->(embedding:CoocGraphEmbedding)
WHERE document <> given AND document.position IS NOT NULL
WITH document, 2 * vector.similarity.cosine(embedding.vector, wanted) - 1 AS similarity
ORDER BY similarity DESC, document.position
LIMIT $limit
RETURN document.id AS id, similarity, document.name AS name
