// For each of $rows, move a user's labels and properties from the node `id` to the node `heir`, if there is one.
UNWIND $rows AS row
MATCH (node)
WHERE elementId(node) = row.id
REMOVE node:$(row.labels)
WITH row, node
MATCH (heir)
WHERE elementId(heir) = row.heir
FOREACH (name IN row.properties | SET heir[name] = node[name])
SET heir:$(row.labels)
