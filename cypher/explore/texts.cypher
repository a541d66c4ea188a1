// The texts of the documents whose ids are in $ids, in that order.
UNWIND $ids AS id
MATCH (document:Document {id: id})
RETURN id, document.text AS text
