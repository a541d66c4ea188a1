// What is stored about the term named $term.
MATCH (term:Term {name: $term})
RETURN term.name AS term, term.df AS df, coalesce(term.forms, [term.name]) AS forms
