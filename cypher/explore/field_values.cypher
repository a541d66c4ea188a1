// The distinct values of the property $field, null among them, and for each the positions of the documents that have it.
// A date or a time comes as a map with its ISO 8601 text, which is many times quicker to read.
MATCH (document:Document)
WHERE document.position IS NOT NULL
WITH document[$field] AS value, collect(document.position) AS positions
RETURN collect([CASE
  WHEN value IS :: DATE NOT NULL THEN {date: toString(value)}
  WHEN value IS :: LOCAL DATETIME NOT NULL | ZONED DATETIME NOT NULL THEN {time: toString(localdatetime(value))}
  ELSE value
END]) AS values, collect(positions) AS positions
