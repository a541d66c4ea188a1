// For each of $rows, copy a user's properties from our relationship `id` to its like between `start` and `end`.
// Returns the ids of those that have one.
UNWIND $rows AS row
MATCH ()-[link]->()
WHERE elementId(link) = row.id
MATCH (origin)
WHERE elementId(origin) = row.start
MATCH (finish)
WHERE elementId(finish) = row.end
MATCH (origin)-[heir]->(finish)
WHERE type(heir) = row.type
FOREACH (name IN row.properties | SET heir[name] = link[name])
RETURN row.id AS id
