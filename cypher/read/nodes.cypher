// All nodes with $label, $step to a row: a list of values for each of $properties. A null there asks for element ids.
MATCH (node:$($label))
WITH collect(node) AS nodes
UNWIND range(0, size(nodes) - 1, $step) AS first
RETURN [name IN $properties |
  [node IN nodes[first..first + $step] | CASE WHEN name IS NULL THEN elementId(node) ELSE node[name] END]
] AS columns
