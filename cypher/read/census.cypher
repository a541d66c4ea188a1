// What the database holds, from its counters: no node is read.
CALL () { MATCH (node) RETURN count(node) AS nodes }
CALL () { MATCH (node:Corpus) RETURN count(node) AS Corpus }
CALL () { MATCH (node:Document) RETURN count(node) AS Document }
CALL () { MATCH (node:Term) RETURN count(node) AS Term }
CALL () { MATCH (node:Topic) RETURN count(node) AS Topic }
CALL () { MATCH (node:Theme) RETURN count(node) AS Theme }
CALL () { MATCH (node:Phrase) RETURN count(node) AS Phrase }
CALL () { MATCH (node:ThemeModel) RETURN count(node) AS ThemeModel }
CALL () { MATCH (node:CoocGraphCode) RETURN count(node) AS CoocGraphCode }
CALL () { MATCH (node:CoocGraphCodeRules) RETURN count(node) AS CoocGraphCodeRules }
CALL () { MATCH (node:CoocGraphEdit) RETURN count(node) AS CoocGraphEdit }
CALL () { MATCH (node:CoocGraphEmbedding) RETURN count(node) AS CoocGraphEmbedding }
CALL () { CALL db.labels() YIELD label RETURN collect(label) AS labels }
RETURN nodes, labels,
  {Corpus: Corpus, Document: Document, Term: Term, Topic: Topic, Theme: Theme, Phrase: Phrase,
    ThemeModel: ThemeModel, CoocGraphCode: CoocGraphCode, CoocGraphCodeRules: CoocGraphCodeRules,
    CoocGraphEdit: CoocGraphEdit, CoocGraphEmbedding: CoocGraphEmbedding} AS counts
