// Of the nodes with the element $ids: those with labels but $labels, with properties that are not ours, or without $mark.
// Ours are $own, and those that a document lists as loaded. One from format 1 has no list: its properties that are named
// in $presumed are probably ours, but may be the user's, so they are `doubtful`.
UNWIND $ids AS id
MATCH (node)
WHERE elementId(node) = id
WITH id, node, [name IN keys(node) WHERE NOT name IN $own + coalesce(node.coocGraphLoaded, [])] AS others,
  CASE WHEN node.coocGraphLoaded IS NULL THEN $presumed ELSE [] END AS presumed
WITH id, [name IN others WHERE NOT name IN presumed] AS properties, [name IN others WHERE name IN presumed] AS doubtful,
  [name IN labels(node) WHERE NOT name IN $labels] AS labels, node[$mark] IS NULL AS foreign
WHERE properties <> [] OR doubtful <> [] OR labels <> [] OR foreign
RETURN id, properties, doubtful, labels, foreign
