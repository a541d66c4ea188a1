// Set each map of $rows on our node with $label that has the same $key. A null removes a property.
UNWIND $rows AS row
MATCH (node:$($label))
WHERE node[$key] = row[$key] AND node[$mark] IS NOT NULL
SET node += row
