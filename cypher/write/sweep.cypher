// Delete up to $links relationships of the first $nodes nodes with $label, and the nodes too once they have no more.
MATCH (node:$($label))
WITH node
LIMIT $nodes
WITH collect(node) AS nodes
CALL (nodes) {
  UNWIND nodes AS node
  MATCH (node)-[link]-()
  WITH link
  LIMIT $links
  DELETE link
  RETURN count(*) AS links
}
FOREACH (node IN CASE WHEN links < $links THEN nodes ELSE [] END | DELETE node)
