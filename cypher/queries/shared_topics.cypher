// The main topics that hold all of several terms, alone or in phrases, best first.
//   $terms    the terms (required)
//   $phrases  whether a phrase that holds a term counts
//   $all      whether variations are listed too
//   $limit    the most rows
// :param {terms: ["tax", "income"], phrases: true, all: false, limit: 20}
UNWIND $terms AS name
OPTIONAL MATCH (word:Term {name: name})
WITH collect({name: name, spellings: coalesce(word.forms, [name])}) AS words
WITH words, left(words[0].name, 3) AS start
MATCH (first:Term)
USING INDEX first:Term(name)
WHERE first.name CONTAINS start
MATCH (first)<-[:HAS_TERM]-(topic:Topic)
WITH DISTINCT words, topic
WHERE topic.density IS NOT NULL AND topic.coocGraphHidden IS NULL
  AND ($all OR NOT EXISTS { (topic)-[:VARIANT_OF]->(:Topic) })
  AND all(word IN words WHERE EXISTS {
  MATCH (topic)-[has:HAS_TERM WHERE has.weight IS NOT NULL]->(term:Term)
  WHERE term.name = word.name
    OR $phrases AND any(form IN term.forms WHERE any(s IN word.spellings WHERE ' ' + form + ' ' CONTAINS ' ' + s + ' '))
})
WITH topic ORDER BY topic.rank LIMIT $limit
RETURN topic.rank AS rank, topic.id AS id, topic.name AS name, topic.documents AS documents,
  COLLECT { MATCH (topic)-[has:HAS_TERM WHERE has.weight IS NOT NULL]->(term:Term) RETURN term.name ORDER BY has.rank } AS terms
