// The documents that are not blank, in reading order, as lists, $step to a row. An undated one has '' for its date.
MATCH (document:Document)
WHERE document.position IS NOT NULL
  AND CASE WHEN EXISTS { (document)-[:MENTIONS]->() } THEN true ELSE trim(document.text) <> '' END
WITH document ORDER BY document.position
WITH collect(document) AS documents
UNWIND range(0, size(documents) - 1, $step) AS first
WITH documents[first..first + $step] AS some
RETURN [
  [document IN some | document.position],
  [document IN some | document.id],
  [document IN some | coalesce(
    left(toString(document.date), CASE document.date_precision WHEN 'year' THEN 4 WHEN 'month' THEN 7 ELSE 10 END), ''
  )],
  [document IN some | coalesce(size(document.text), 0)]
] AS columns
