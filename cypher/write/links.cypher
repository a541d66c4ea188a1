// Relationships of $type from $starts to $ends, which are places in the element $ids, with the properties in $rows.
WITH [id IN $ids | head(COLLECT { MATCH (node) WHERE elementId(node) = id RETURN node })] AS nodes
UNWIND range(0, size($starts) - 1) AS i
WITH nodes[$starts[i]] AS origin, nodes[$ends[i]] AS finish, i
WHERE origin IS NOT NULL AND finish IS NOT NULL
CREATE (origin)-[link:$($type)]->(finish)
SET link = $rows[i]
