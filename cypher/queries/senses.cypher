// The main topics that hold a term, alone or in a phrase, with its different senses first.
//   $term     a term (required)
//   $phrases  whether a phrase that holds the term counts
//   $all      whether variations are listed too
//   $limit    the most rows
// :param {term: "bank", phrases: true, all: false, limit: 20}
WITH $term AS name
OPTIONAL MATCH (word:Term {name: name})
WITH name, coalesce(word.forms, [name]) AS spellings, left(name, 3) AS start
MATCH (term:Term)
USING INDEX term:Term(name)
WHERE term.name CONTAINS start
WITH name, spellings, term
WHERE term.name = name
  OR $phrases AND any(form IN term.forms WHERE any(s IN spellings WHERE ' ' + form + ' ' CONTAINS ' ' + s + ' '))
MATCH (term)<-[has:HAS_TERM]-(topic:Topic)
WHERE has.weight IS NOT NULL AND topic.density IS NOT NULL AND topic.coocGraphHidden IS NULL
  AND ($all OR NOT EXISTS { (topic)-[:VARIANT_OF]->(:Topic) })
WITH term, topic ORDER BY topic.rank
WITH collect(DISTINCT term) AS given, collect(DISTINCT topic) AS topics
// Each other term is news only in the best topic that holds it, and less so for each neighbour in a better one.
CALL (given, topics) {
  UNWIND range(0, size(topics[..100]) - 1) AS number
  WITH given, number, topics[number] AS topic
  MATCH (topic)-[has:HAS_TERM]->(term:Term)
  WHERE has.weight IS NOT NULL AND NOT term IN given
  WITH term, min(number) AS first
  CALL (term, first) {
    RETURN term AS other, first AS own, null AS near
    UNION
    MATCH (term)-[:CO_OCCURS]-(other:Term)
    RETURN other, null AS own, first AS near
  }
  WITH other, min(own) AS number, collect(near) AS nears
  WHERE number IS NOT NULL
  RETURN topics[number] AS topic, 1.0 / (1 + size([near IN nears WHERE near < number])) ^ 2 AS news
  UNION ALL
  UNWIND topics AS topic
  RETURN topic, 0 AS news
}
WITH topic, sum(news) AS news, topics[0] AS best
WITH topic ORDER BY topic = best DESC, news / (topic.size - 1) * sqrt(topic.documents) DESC, topic.rank LIMIT $limit
RETURN topic.rank AS rank, topic.id AS id, topic.name AS name, topic.documents AS documents,
  COLLECT { MATCH (topic)-[has:HAS_TERM WHERE has.weight IS NOT NULL]->(term:Term) RETURN term.name ORDER BY has.rank } AS terms
