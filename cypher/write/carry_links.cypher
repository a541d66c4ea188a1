// For each of $rows, move a user's relationship `id` to the nodes `start` and `end`, if both are there.
UNWIND $rows AS row
MATCH ()-[link]->()
WHERE elementId(link) = row.id
WITH row, link, properties(link) AS properties
DELETE link
WITH row, properties
MATCH (origin)
WHERE elementId(origin) = row.start
MATCH (finish)
WHERE elementId(finish) = row.end
CREATE (origin)-[heir:$(row.type)]->(finish)
SET heir = properties
