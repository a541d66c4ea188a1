// The properties of the stored corpus. No row if there is none.
MATCH (corpus:Corpus)
WHERE corpus.formatVersion IS NOT NULL
RETURN properties(corpus) AS corpus
