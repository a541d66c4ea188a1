// The documents that mention two or more of the terms $names.
UNWIND $names AS name
MATCH (:Term {name: name})<-[:MENTIONS]-(document:Document)
WITH document, count(*) AS terms
WHERE terms > 1
RETURN collect(document.position) AS positions, collect(document.id) AS ids
