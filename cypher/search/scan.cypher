// The position, id and text of every document, several to a row, which Bolt carries faster.
MATCH (document:Document)
WHERE document.position IS NOT NULL
WITH collect(document) AS documents
UNWIND range(0, size(documents) - 1, 50) AS first
RETURN [one IN documents[first..first + 50] | [one.position, one.id, coalesce(toStringOrNull(one.text), '')]] AS rows
