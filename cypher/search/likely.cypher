// The documents that the full-text index finds for the Lucene query $lucene, as lists with the best first.
CALL db.index.fulltext.queryNodes('cooc_graph_document_text', $lucene) YIELD node AS document, score
WHERE document.position IS NOT NULL
WITH document, document.position AS position ORDER BY score DESC, position
RETURN collect(position) AS positions, collect(document.id) AS ids
