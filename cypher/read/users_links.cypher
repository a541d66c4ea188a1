// The relationships of the nodes with the element $ids that users made, or added properties to.
// $relations describes ours, by type. Those from nodes labelled one of $covered are found from there.
UNWIND $ids AS id
MATCH (node)
WHERE elementId(node) = id
CALL (node) {
  MATCH (node)-[link]->(finish)
  RETURN node AS origin, link, finish
  UNION ALL
  MATCH (origin)-[link]->(node)
  WHERE none(label IN labels(origin) WHERE label IN $covered)
  RETURN origin, link, node AS finish
}
WITH origin, link, finish, keys(link) AS names, $relations[type(link)] AS relation
WITH origin, link, finish, [name IN names WHERE NOT name IN relation.own] AS properties,
  relation IS NOT NULL AND (relation.mark IS NULL OR relation.mark IN names) AND relation.end IN labels(finish)
    AND any(label IN labels(origin) WHERE label IN relation.starts) AS ours
WHERE NOT ours OR properties <> []
RETURN elementId(link) AS id, type(link) AS type, elementId(origin) AS start, elementId(finish) AS end, ours, properties
