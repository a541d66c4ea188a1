// The topics that hold a term, alone or in a phrase, with its different senses first.
//   $term     a term (required)
//   $phrases  whether a phrase that holds the term counts
//   $limit    the most rows
// :param {term: "bank", phrases: true, limit: 20}
MATCH (:Term {name: $term})<-[:HAS_TERM]-(topic:Topic)
WITH topic ORDER BY topic.rank LIMIT $limit
RETURN topic.rank AS rank, topic.id AS id, topic.name AS name, topic.documents AS documents,
  COLLECT { MATCH (topic)-[has:HAS_TERM]->(term:Term) RETURN term.name ORDER BY has.rank } AS terms
