// As scan.cypher, for the documents that the full-text index finds for the Lucene query $lucene.
CALL db.index.fulltext.queryNodes('cooc_graph_document_text', $lucene) YIELD node AS document
WHERE document.position IS NOT NULL
WITH collect(document) AS documents
UNWIND range(0, size(documents) - 1, 50) AS first
RETURN [one IN documents[first..first + 50] | [one.position, one.id, coalesce(toStringOrNull(one.text), '')]] AS rows
