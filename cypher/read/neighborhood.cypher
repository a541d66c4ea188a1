// The term $name, its neighbours, and the terms that touch at least $bridges of those.
MATCH (seed:Term {name: $name})
CALL (seed) {
  RETURN seed AS term
  UNION
  MATCH (seed)-[:CO_OCCURS]-(term:Term)
  RETURN term
  UNION
  MATCH (seed)-[:CO_OCCURS]-(neighbor:Term)
  WITH DISTINCT neighbor
  MATCH (neighbor)-[:CO_OCCURS]-(term:Term)
  WITH term, count(DISTINCT neighbor) AS bridges
  WHERE bridges >= $bridges
  RETURN term
}
RETURN collect(term.name) AS names, collect(term.df) AS df, collect(coalesce(term.forms, [])) AS forms
