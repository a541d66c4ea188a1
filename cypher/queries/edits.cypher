// The topics and themes that you renamed or hid. An edit waits while nothing is like the one that it was made for.
CALL () {
  MATCH (node:Theme|Topic)
  WHERE coalesce(node.level, node.density) IS NOT NULL
  WITH node, CASE WHEN node:Theme THEN 'theme' ELSE 'topic' END AS kind
  UNWIND [
    CASE WHEN node.name <> node.coocGraphMinedName THEN 'renamed' END,
    CASE WHEN node.coocGraphHidden IS NOT NULL AND node.coocGraphHiddenWith IS NULL THEN 'hidden' END
  ] AS edit
  WITH node, kind, edit
  WHERE edit IS NOT NULL
  RETURN node.id AS id, kind, edit, node.name AS name, node.coocGraphMinedName AS mined_name, false AS waiting,
    CASE kind WHEN 'topic' THEN [node.rank] ELSE [part IN split(node.id, '.') | toInteger(part)] END AS place
  UNION ALL
  MATCH (node:CoocGraphEdit)
  RETURN node.id AS id, node.kind AS kind, CASE WHEN node.name IS NULL THEN 'hidden' ELSE 'renamed' END AS edit,
    coalesce(node.name, node.minedName) AS name, node.minedName AS mined_name, true AS waiting,
    [toInteger(substring(node.id, 1))] AS place
}
WITH * ORDER BY waiting, kind, place, edit DESC
RETURN id, kind, edit, name, mined_name, waiting
