// The texts of the documents that the full-text index finds for the Lucene query $lucene.
CALL db.index.fulltext.queryNodes('cooc_graph_document_text', $lucene) YIELD node AS document
WHERE document.position IS NOT NULL
RETURN [document.position, document.id, toStringOrNull(document.text)] AS row
