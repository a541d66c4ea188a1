// Each combination of a type and the names of properties that any relationship has, and how many have it.
MATCH ()-[link]->()
RETURN type(link) AS type, keys(link) AS names, count(*) AS links
