// Values from this corpus for the library's parameters. $fields has the names of the user's fields.
MATCH (topic:Topic)
WHERE topic.rank IS NOT NULL AND topic.density IS NOT NULL AND topic.coocGraphHidden IS NULL
WITH topic ORDER BY topic.rank LIMIT 1
MATCH (topic)<-[tag:TAGGED]-(document:Document)
WHERE tag.score IS NOT NULL
WITH topic, document ORDER BY tag.score DESC, document.position LIMIT 1
WITH topic, document, head([field IN $fields WHERE document[field] IS NOT NULL]) AS field,
  COLLECT { MATCH (topic)-[has:HAS_TERM WHERE has.weight IS NOT NULL]->(term:Term) RETURN term.name ORDER BY has.rank } AS terms
RETURN topic.id AS topic, document.id AS document, terms[0] AS term, terms[..2] AS terms, terms[0] AS source,
  terms[0] AS query, topic.id AS name,
  terms[-1] AS target, field, toString(head([] + document[coalesce(field, 'id')])) AS value
