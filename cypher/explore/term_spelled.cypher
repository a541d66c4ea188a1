// The term that is named or also written as one of $spellings, among those whose name starts with $prefix.
// $squeezed is the spelling with no spaces or hyphens, which counts only if no spelling matches as it is.
MATCH (term:Term)
WHERE term.name STARTS WITH $prefix
WITH term, [term.name] + coalesce(term.forms, []) AS forms
WHERE any(form IN forms WHERE form IN $spellings OR replace(replace(form, '-', ''), ' ', '') = $squeezed)
WITH term
ORDER BY term.name IN $spellings DESC, any(form IN forms WHERE form IN $spellings) DESC, term.df DESC
LIMIT 1
RETURN term.name AS term
