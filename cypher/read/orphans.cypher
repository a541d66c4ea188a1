// The terms that only the documents $ids mention, and that are in no edge or topic.
UNWIND $ids AS id
MATCH (:Document {id: id})-[:MENTIONS]->(term:Term)
WITH term, count(*) AS documents
WHERE documents >= term.df AND NOT EXISTS { (term)-[:CO_OCCURS|HAS_TERM]-() }
RETURN collect(term.name) AS names
