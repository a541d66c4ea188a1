// The topics that hold all of several terms, alone or in phrases, best first.
//   $terms    the terms (required)
//   $phrases  whether a phrase that holds a term counts
//   $limit    the most rows
// :param {terms: ["tax", "income"], phrases: true, limit: 20}
WITH $terms AS names
UNWIND names AS name
OPTIONAL MATCH (word:Term {name: name})
WITH names, name, coalesce(word.forms, [name]) AS spellings
MATCH (term:Term)
WHERE term.name CONTAINS left(name, 3)
WITH names, name, spellings, term
WHERE term.name = name
  OR $phrases AND any(form IN term.forms WHERE any(s IN spellings WHERE ' ' + form + ' ' CONTAINS ' ' + s + ' '))
MATCH (term)<-[:HAS_TERM]-(topic:Topic)
WITH topic, names, collect(name) AS held
WHERE all(name IN names WHERE name IN held)
WITH topic ORDER BY topic.rank LIMIT $limit
RETURN topic.rank AS rank, topic.id AS id, topic.name AS name, topic.documents AS documents,
  COLLECT { MATCH (topic)-[has:HAS_TERM]->(term:Term) RETURN term.name ORDER BY has.rank } AS terms
