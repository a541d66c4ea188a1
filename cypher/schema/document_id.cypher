// A document is known by its id.
CREATE CONSTRAINT cooc_graph_document_id IF NOT EXISTS FOR (document:Document) REQUIRE document.id IS UNIQUE
