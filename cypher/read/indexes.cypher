// The names of the indexes, but for those that every database has. A constraint's index has the constraint's name.
SHOW INDEXES YIELD name, type
WHERE type <> 'LOOKUP'
RETURN name
