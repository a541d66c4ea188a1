// The relationships of $type from nodes labelled $start to those labelled $end, $step to a row.
// A row has a list of the keys at each end, and a list of values for each of $properties.
MATCH (:$($start))-[link:$($type)]->(:$($end))
WITH collect(link) AS links
UNWIND range(0, size(links) - 1, $step) AS first
WITH links[first..first + $step] AS some
RETURN [[link IN some | startNode(link)[$start_key]], [link IN some | endNode(link)[$end_key]]]
  + [name IN $properties | [link IN some | link[name]]] AS columns
