// Relationships of $type, from the element ids in $starts to those in $ends, with the properties in $rows.
UNWIND range(0, size($starts) - 1) AS i
MATCH (origin)
WHERE elementId(origin) = $starts[i]
MATCH (finish)
WHERE elementId(finish) = $ends[i]
CREATE (origin)-[link:$($type)]->(finish)
SET link = $rows[i]
