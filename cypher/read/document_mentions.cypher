// All mentions in the documents $ids, as lists. A document is a place in $ids.
UNWIND range(0, size($ids) - 1) AS document
MATCH (:Document {id: $ids[document]})-[mention:MENTIONS]->(term:Term)
WHERE mention.count IS NOT NULL
RETURN collect(document) AS document, collect(term.name) AS term, collect(mention.count) AS count
