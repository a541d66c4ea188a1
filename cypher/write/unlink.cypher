// Delete up to $links relationships of $types from the nodes with the element $ids to retired ones.
UNWIND $ids AS id
MATCH (node)
WHERE elementId(node) = id
MATCH (node)-[link:$($types)]->(:CoocGraphRetired)
WITH link
LIMIT $links
DELETE link
