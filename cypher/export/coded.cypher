// Every document in reading order, as a list of one row: the values of its $properties, and the names of its codes.
MATCH (document:Document)
WHERE document.position IS NOT NULL
WITH document ORDER BY document.position
RETURN [[[property IN $properties | document[property]], COLLECT {
  MATCH (document)-[link:CODED]->(code:CoocGraphCode) WHERE link.score IS NOT NULL RETURN code.name
}]] AS rows
