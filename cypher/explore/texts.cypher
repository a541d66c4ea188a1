// The documents whose ids are in $ids, in that order, with their texts.
UNWIND $ids AS id
MATCH (document:Document {id: id})
RETURN id, CASE document.date_precision
  WHEN 'year' THEN left(toString(document.date), 4)
  WHEN 'month' THEN left(toString(document.date), 7)
  ELSE document.date
END AS date, document.name AS name, coalesce(toStringOrNull(document.text), '') AS text
