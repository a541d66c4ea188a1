// The relationships of $type between the nodes with $label whose $key is in $keys, and nodes labelled $other: those that
// lead away from the former if $outgoing, and else the rest. Only those count that have the property $mark, if any.
// Returns lists: indexes into $keys, the $other_key at the far end, and the values of each of $properties.
UNWIND range(0, size($keys) - 1) AS number
MATCH (node:$($label))
WHERE node[$key] = $keys[number]
MATCH (node)-[link:$($type)]-(other:$($other))
WHERE (startNode(link) = node) = $outgoing AND ($mark IS NULL OR link[$mark] IS NOT NULL)
WITH collect(number) AS numbers, collect(other) AS others, collect(link) AS links
RETURN [numbers, [other IN others | other[$other_key]]] + [name IN $properties | [link IN links | link[name]]] AS columns
