// Of the nodes with the element $ids: those with labels but $label, with properties but $own, or without $mark.
UNWIND $ids AS id
MATCH (node)
WHERE elementId(node) = id
WITH id, [name IN keys(node) WHERE NOT name IN $own] AS properties,
  [name IN labels(node) WHERE name <> $label] AS labels, node[$mark] IS NULL AS foreign
WHERE properties <> [] OR labels <> [] OR foreign
RETURN id, properties, labels, foreign
