// The ids of the topics $ids, of their variations, and of their main topics.
MATCH (topic:Topic)-[:VARIANT_OF*0..1]-(other:Topic)
WHERE topic.id IN $ids AND other.density IS NOT NULL
RETURN collect(DISTINCT other.id) AS ids
