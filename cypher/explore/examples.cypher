// Values from this corpus for the library's parameters. $fields has the names of the user's fields.
// They are those of the best topic and its best document, or with no topic, of the commonest terms and any document.
WITH head(COLLECT {
  MATCH (topic:Topic)
  WHERE topic.rank IS NOT NULL AND topic.density IS NOT NULL AND topic.coocGraphHidden IS NULL
  RETURN topic ORDER BY topic.rank LIMIT 1
}) AS topic
WITH topic, CASE WHEN topic IS NULL THEN COLLECT {
  MATCH (term:Term) WHERE term.df IS NOT NULL RETURN term.name ORDER BY term.df DESC, term.name LIMIT 2
} ELSE COLLECT {
  MATCH (topic)-[has:HAS_TERM WHERE has.weight IS NOT NULL]->(term:Term) RETURN term.name ORDER BY has.rank
} END AS terms, head(COLLECT {
  MATCH (topic)<-[tag:TAGGED WHERE tag.score IS NOT NULL]-(document:Document)
  RETURN document ORDER BY tag.score DESC, document.position LIMIT 1
} + COLLECT {
  MATCH (document:Document) WHERE document.position IS NOT NULL RETURN document LIMIT 1
}) AS document, head(COLLECT {
  MATCH (theme:Theme)-[has:HAS_PHRASE WHERE has.rank IS NOT NULL]->(phrase:Phrase)
  WHERE theme.level IS NOT NULL AND theme.coocGraphHidden IS NULL
  RETURN {id: theme.id, phrase: phrase.name} ORDER BY theme.level, theme.documents DESC, has.rank LIMIT 1
}) AS theme, head(COLLECT {
  MATCH (code:Code) WHERE code.coocGraphOrder IS NOT NULL RETURN code.name ORDER BY code.coocGraphOrder LIMIT 1
}) AS code
WITH *, head([field IN $fields + 'id' WHERE document[field] IS NOT NULL]) AS field
RETURN topic.id AS topic, topic.id AS name, document.id AS document, theme.id AS theme, code,
  terms[0] AS term, terms[..2] AS terms, terms[0] AS source, terms[-1] AS target, terms[0] AS query,
  coalesce(theme.phrase, terms[0]) AS phrase, field, toString(head([] + document[coalesce(field, 'id')])) AS value
