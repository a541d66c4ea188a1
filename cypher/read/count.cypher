// How many nodes have $label.
MATCH (node:$($label))
RETURN count(node) AS nodes
