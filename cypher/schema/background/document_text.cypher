// The words of the documents' texts, for searches. No node has the second label: Neo4j allows one full-text index for a
// set of labels and properties, and the label leaves users free to make their own, with the analyzer of their language.
CREATE FULLTEXT INDEX cooc_graph_document_text IF NOT EXISTS FOR (document:Document|CoocGraphSearched)
ON EACH [document.text]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'standard-no-stop-words', `fulltext.eventually_consistent`: false}}
