// The documents that mention $least or more of the terms $names.
UNWIND $names AS name
MATCH (:Term {name: name})<-[:MENTIONS]-(document:Document)
WITH document, count(*) AS terms
WHERE terms >= $least
RETURN collect(document.position) AS positions, collect(document.id) AS ids
