// The vector of the document with the id $id. No row if it has none.
MATCH (:Document {id: $id})-[:HAS_EMBEDDING]->(embedding:CoocGraphEmbedding)
RETURN embedding.vector AS vector
