// The main topics of the documents $keys, as lists. A document is an index into $keys.
UNWIND range(0, size($keys) - 1) AS document
MATCH (:Document {id: $keys[document]})-[tag:TAGGED]->(topic:Topic)
WHERE tag.score IS NOT NULL
WITH topic, collect(document) AS tagged
WHERE topic.density IS NOT NULL AND NOT EXISTS { (topic)-[:VARIANT_OF]->(:Topic) }
WITH topic.rank AS rank, topic.id AS id, topic.documents AS documents, tagged
UNWIND tagged AS document
RETURN collect(document) AS document, collect(rank) AS rank, collect(id) AS id, collect(documents) AS documents
