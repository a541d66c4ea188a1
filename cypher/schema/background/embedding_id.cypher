// A vector is known by its document's id.
CREATE INDEX cooc_graph_embedding_id IF NOT EXISTS FOR (embedding:CoocGraphEmbedding) ON (embedding.id)
