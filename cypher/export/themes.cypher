// Every theme, parents before children, as a list of one [id, name, level, parent, documents, phrases, topics].
MATCH (theme:Theme)
WHERE theme.level IS NOT NULL AND theme.coocGraphHidden IS NULL
WITH theme ORDER BY [part IN split(theme.id, '.') | toInteger(part)]
RETURN [[
  theme.id, theme.name, theme.level,
  head(COLLECT { MATCH (theme)-[:SUBTHEME_OF]->(parent:Theme) RETURN parent.id }),
  theme.documents,
  COLLECT {
    MATCH (theme)-[has:HAS_PHRASE WHERE has.rank IS NOT NULL]->(phrase:Phrase) RETURN phrase.name ORDER BY has.rank
  },
  COLLECT {
    MATCH (theme)<-[link:IN_THEME WHERE link.score IS NOT NULL]-(topic:Topic WHERE topic.coocGraphHidden IS NULL)
    RETURN topic.id ORDER BY topic.rank
  }
]] AS rows
