// The nodes with $label to which the documents at the positions $within have a link of $type: each one's $key and count.
MATCH (document:Document)
WHERE document.position IN $within
MATCH (document)-[link:$($type)]->(node)
WHERE link[$link_mark] IS NOT NULL
WITH node, count(*) AS documents
WHERE node:$($label) AND node[$mark] IS NOT NULL
RETURN collect(node[$key]) AS keys, collect(documents) AS documents
