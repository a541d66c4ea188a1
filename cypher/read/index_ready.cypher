// A row if the index named $name is there, and has been filled.
SHOW INDEXES YIELD name, state
WHERE name = $name AND state = 'ONLINE'
RETURN name
