// For each topic in $ids, in that order, the positions of its documents, the highest score first.
UNWIND $ids AS id
RETURN COLLECT {
  MATCH (:Topic {id: id})<-[tag:TAGGED]-(document:Document)
  WHERE tag.score IS NOT NULL
  WITH tag.score AS score, document.position AS position
  RETURN position ORDER BY score DESC, position
} AS positions
