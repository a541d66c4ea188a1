// For Browser to draw: the top themes, or the subthemes of one, each with its best main topics.
//   $theme   a theme's id, for the themes just below it
//   $topics  the most topics for each theme
// :param {theme: "", topics: 3}
MATCH (theme:Theme)
WHERE theme.coocGraphHidden IS NULL AND CASE $theme
  WHEN '' THEN theme.level = 1 ELSE EXISTS { (theme)-[:SUBTHEME_OF]->(:Theme {id: $theme}) }
END
RETURN theme, COLLECT {
  MATCH path = (theme)<-[:IN_THEME]-(topic:Topic)
  WHERE topic.coocGraphHidden IS NULL AND NOT EXISTS { (topic)-[:VARIANT_OF]->(:Topic) }
  RETURN path ORDER BY topic.rank LIMIT $topics
} AS topics
ORDER BY [part IN split(theme.id, '.') | toInteger(part)]
