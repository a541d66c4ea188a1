// Every theme as a list of its id, documents, phrases and edits. A phrase is a list of its name, score and frequency.
// The edits are its name, its mined name, and the id that it is hidden by.
MATCH (theme:Theme)
WHERE theme.level IS NOT NULL
RETURN collect([
  theme.id, theme.documents,
  COLLECT {
    MATCH (theme)-[has:HAS_PHRASE WHERE has.rank IS NOT NULL]->(phrase:Phrase)
    RETURN [phrase.name, has.score, has.frequency] ORDER BY has.rank
  },
  [toStringOrNull(theme.name), theme.coocGraphMinedName,
    CASE WHEN theme.coocGraphHidden IS NOT NULL THEN coalesce(theme.coocGraphHiddenWith, theme.id) END]
]) AS themes
