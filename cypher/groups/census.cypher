// Whether the stored counts still hold. They do not once the user has deleted a document in Cypher.
MATCH (corpus:Corpus)
WHERE corpus.formatVersion IS NOT NULL
RETURN corpus.documents AS counted, COUNT { (:Document) } AS present
