// The terms that have an edge to another. Most terms of a large corpus are too rare to.
MATCH (term:Term)-[:CO_OCCURS]->()
WITH DISTINCT term
RETURN collect(term.name) AS names
