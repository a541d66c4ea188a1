// The topics that hold a term, alone or in a phrase, with its different senses first.
//   $term     a term (required)
//   $phrases  whether a phrase that holds the term counts
//   $limit    the most rows
// :param {term: "bank", phrases: true, limit: 20}
WITH $term AS name
OPTIONAL MATCH (word:Term {name: name})
WITH name, coalesce(word.forms, [name]) AS spellings, left(name, 3) AS start
MATCH (term:Term)
USING INDEX term:Term(name)
WHERE term.name CONTAINS start
WITH name, spellings, term
WHERE term.name = name
  OR $phrases AND any(form IN term.forms WHERE any(s IN spellings WHERE ' ' + form + ' ' CONTAINS ' ' + s + ' '))
MATCH (term)<-[:HAS_TERM]-(topic:Topic)
WITH term, topic ORDER BY topic.rank
WITH collect(DISTINCT term) AS given, collect(DISTINCT topic) AS topics
// Each other term is news only in the best topic that holds it, and less so for each neighbour in a better one.
CALL (given, topics) {
  UNWIND range(0, size(topics[..100]) - 1) AS place
  WITH given, place, topics[place] AS topic
  MATCH (topic)-[:HAS_TERM]->(term:Term)
  WHERE NOT term IN given
  WITH term, min(place) AS first
  CALL (term, first) {
    RETURN term AS other, first AS own, null AS near
    UNION
    MATCH (term)-[:CO_OCCURS]-(other:Term)
    RETURN other, null AS own, first AS near
  }
  WITH other, min(own) AS place, collect(near) AS nears
  WHERE place IS NOT NULL
  RETURN topics[place] AS topic, 1.0 / (1 + size([near IN nears WHERE near < place])) ^ 2 AS news
  UNION ALL
  UNWIND topics AS topic
  RETURN topic, 0 AS news
}
WITH topic, sum(news) AS news, topics[0] AS best
WITH topic ORDER BY topic = best DESC, news / (topic.size - 1) * sqrt(topic.documents) DESC, topic.rank LIMIT $limit
RETURN topic.rank AS rank, topic.id AS id, topic.name AS name, topic.documents AS documents,
  COLLECT { MATCH (topic)-[has:HAS_TERM]->(term:Term) RETURN term.name ORDER BY has.rank } AS terms
