// For each of $sought, a theme's id and some strings, the positions of a few of the theme's documents that hold them all.
// Only $most documents of each theme are looked at.
UNWIND $sought AS sought
RETURN collect(COLLECT {
  MATCH (:Theme {id: sought[0]})<-[:IN_THEME]-(document:Document)
  WHERE document.position IS NOT NULL
  WITH document LIMIT $most
  // Neo4j gives them in the order in which they were written, which differs from run to run.
  WITH document ORDER BY document.position
  WITH document, toLower(document.text) AS text
  WHERE all(piece IN sought[1] WHERE text CONTAINS piece)
  RETURN document.position LIMIT 3
}) AS positions
