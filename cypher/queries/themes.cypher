// The tree of themes, parents before children, each with its best phrases and main topics.
//   $theme    a theme's id, for just that theme and those below it
//   $phrases  the most phrases for each theme
//   $topics   the most topics for each theme
// :param {theme: "", phrases: 8, topics: 3}
MATCH (theme:Theme)
WHERE theme.level IS NOT NULL AND theme.coocGraphHidden IS NULL
  AND ($theme = '' OR theme.id + '.' STARTS WITH $theme + '.')
CALL (theme) {
  MATCH (theme)<-[link:IN_THEME]-(topic:Topic)
  WHERE link.score IS NOT NULL AND topic.density IS NOT NULL AND topic.coocGraphHidden IS NULL
    AND NOT EXISTS { (topic)-[:VARIANT_OF]->(:Topic) }
  WITH topic ORDER BY topic.rank
  RETURN count(topic) AS topics, collect(topic)[..$topics] AS best
}
RETURN theme.id AS id, theme.level AS level, theme.name AS name, theme.documents AS documents, topics,
  COLLECT {
    MATCH (theme)-[has:HAS_PHRASE WHERE has.rank IS NOT NULL]->(phrase:Phrase) RETURN phrase.name ORDER BY has.rank
  }[..$phrases] AS phrases,
  [topic IN best | topic.id] AS topic_ids, [topic IN best | topic.name] AS topic_names
ORDER BY [part IN split(id, '.') | toInteger(part)]
