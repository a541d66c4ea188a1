// The $limit listed nodes with $label to which most of the documents with the $ids have a link of $type, and how many do.
// Of those that tie, the lowest $order comes first.
UNWIND $ids AS id
MATCH (:Document {id: id})-[link:$($type)]->(node)
WHERE link.score IS NOT NULL
WITH node, count(*) AS matches
WHERE node:$($label) AND node[$mark] IS NOT NULL AND node.coocGraphHidden IS NULL
WITH node, matches ORDER BY matches DESC, node[$order], node.id
WHERE NOT EXISTS { (node)-[:VARIANT_OF]->(:Topic) }
RETURN node.id AS id, node.name AS name, matches, node.documents AS documents
LIMIT $limit
