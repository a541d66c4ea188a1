// The topics $ids, each as the fields of the class Topic, and its edits: its name, its mined name, and the id that it
// is hidden by.
UNWIND $ids AS id
MATCH (topic:Topic {id: id})-[has:HAS_TERM]->(term:Term)
WHERE has.weight IS NOT NULL AND term.df IS NOT NULL
WITH topic, has, term
ORDER BY has.rank
WITH topic, collect(term.name) AS terms, collect(has.weight) AS weights,
  collect(CASE WHEN has.tooGeneral = true THEN term.name END) AS general
RETURN collect([
  topic {
    .id, .rank, .score, .density, .documents, terms, weights, general,
    variant_of: head(COLLECT { MATCH (topic)-[:VARIANT_OF]->(main:Topic) RETURN main.id }),
    related: coalesce(topic.relatedTerms, []), related_weights: coalesce(topic.relatedWeights, []),
    threshold: coalesce(topic.leastScore, 0.0), meaning: coalesce(topic.coocGraphMeaning, '')
  },
  [toStringOrNull(topic.name), topic.coocGraphMinedName,
    CASE WHEN topic.coocGraphHidden IS NOT NULL THEN coalesce(topic.coocGraphHiddenWith, topic.id) END]
]) AS topics
