// Our nodes with $label, as lists in no set order: the $key, name and $size of each, whether it is left out of lists,
// and its $order. A variation is left out, and so is what the user has hidden.
MATCH (node:$($label))
WHERE node[$mark] IS NOT NULL
RETURN collect(node[$key]) AS keys, collect(coalesce(node.name, '')) AS names, collect(node[$size]) AS documents,
  collect(node.coocGraphHidden IS NOT NULL
    OR CASE WHEN node:Topic THEN EXISTS { (node)-[:VARIANT_OF]->(:Topic) } ELSE false END) AS unlisted,
  collect(node[$order]) AS orders
