// The nearest vectors are found without comparing them all. With no `vector.dimensions` it takes those of any model.
CREATE VECTOR INDEX cooc_graph_embedding_vector IF NOT EXISTS FOR (embedding:CoocGraphEmbedding) ON embedding.vector
OPTIONS {indexConfig: {`vector.similarity_function`: 'cosine'}}
