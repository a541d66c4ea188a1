// Relationships of $type. Returns how many found both their ends.
// $properties stands for entries like `score: $score[i]`: a list for each property is sent faster than a map for each row.
// $starts are indexes into the keys $staged_starts followed by $stored_starts, and $ends likewise.
WITH
  [key IN $staged_starts | head(COLLECT { MATCH (node:$($staged_start)) WHERE node[$start_key] = key RETURN node })] +
  [key IN $stored_starts | head(COLLECT { MATCH (node:$($stored_start)) WHERE node[$start_key] = key RETURN node })]
    AS origins,
  [key IN $staged_ends | head(COLLECT { MATCH (node:$($staged_end)) WHERE node[$end_key] = key RETURN node })] +
  [key IN $stored_ends | head(COLLECT { MATCH (node:$($stored_end)) WHERE node[$end_key] = key RETURN node })]
    AS finishes
UNWIND range(0, size($starts) - 1) AS i
WITH origins[$starts[i]] AS origin, finishes[$ends[i]] AS finish, i
WHERE origin IS NOT NULL AND finish IS NOT NULL
CREATE (origin)-[:$($type) {$($properties)}]->(finish)
RETURN count(*) AS links
