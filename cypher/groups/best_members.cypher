// As members.cypher, with each node's documents in order of their links' $link_mark, a score: the highest first.
UNWIND $keys AS key
MATCH (node:$($label))
WHERE node[$key] = key AND node[$mark] IS NOT NULL
RETURN key, COLLECT {
  MATCH (node)<-[link:$($type)]-(document:Document)
  WHERE link[$link_mark] IS NOT NULL AND document.position IS NOT NULL
  RETURN document.position AS position ORDER BY link[$link_mark] DESC, position
} AS positions
