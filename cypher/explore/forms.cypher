// The spellings of the terms whose names are in $terms.
UNWIND $terms AS name
MATCH (term:Term {name: name})
RETURN name AS term, coalesce(term.forms, [name]) AS forms
