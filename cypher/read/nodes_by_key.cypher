// As nodes.cypher, in one row, for the nodes whose property $key is one of $keys.
UNWIND $keys AS wanted
MATCH (node:$($label))
WHERE node[$key] = wanted
WITH collect(node) AS nodes
RETURN [name IN $properties |
  [node IN nodes | CASE WHEN name IS NULL THEN elementId(node) ELSE node[name] END]
] AS columns
