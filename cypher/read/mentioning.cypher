// The ids of the documents at $positions, which has no index: so they are found from $names, terms that they mention.
UNWIND $names AS name
MATCH (:Term {name: name})<-[:MENTIONS]-(document:Document)
WITH DISTINCT document
WHERE document.position IN $positions
RETURN collect(document.position) AS positions, collect(document.id) AS ids
