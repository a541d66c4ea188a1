// Set $properties on the Corpus node, making it if need be.
MERGE (corpus:Corpus)
SET corpus += $properties
