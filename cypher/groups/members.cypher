// For each of $keys, the positions of the documents that have a link of $type to the node with that $key and $label.
UNWIND $keys AS key
MATCH (node:$($label))
WHERE node[$key] = key AND node[$mark] IS NOT NULL
RETURN key, COLLECT {
  MATCH (node)<-[link:$($type)]-(document:Document)
  WHERE link[$link_mark] IS NOT NULL AND document.position IS NOT NULL
  RETURN document.position
} AS positions
