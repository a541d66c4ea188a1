// The main topics that have most documents among those whose field meets a condition.
//   $field     a document field (required)
//   $operator  one of = != < <= > >=
//   $value     what the field is compared with (required)
//   $limit     the most rows
// :param {field: "party", operator: "=", value: "Whig", limit: 20}
MATCH (document:Document)
WHERE document.position IS NOT NULL
WITH document[$field] AS value, toString($value) AS wanted, collect(document) AS documents
// Whether each of the value's items is below, at or above what is asked for. A date is at its year.
WITH documents, [item IN coalesce([] + value, []) | head([
  pair IN [CASE
    WHEN item IS :: INTEGER | FLOAT THEN [item, toFloatOrNull(wanted)]
    WHEN item IS :: DATE | LOCAL DATETIME THEN [left(toString(item), size(wanted)), wanted]
    ELSE [text IN [toString(item), wanted] | replace(toLower(text), ' ', '')]
  END] | CASE WHEN pair[0] < pair[1] THEN '<' WHEN pair[0] = pair[1] THEN '=' WHEN pair[0] > pair[1] THEN '>' ELSE '?' END
])] AS signs
WHERE any(sign IN signs WHERE $operator CONTAINS sign) <> ($operator = '!=')
UNWIND documents AS document
MATCH (document)-[tag:TAGGED WHERE tag.score IS NOT NULL]->(topic:Topic)
WITH topic, count(*) AS documents
WHERE topic.density IS NOT NULL AND topic.coocGraphHidden IS NULL AND NOT EXISTS { (topic)-[:VARIANT_OF]->(:Topic) }
RETURN topic.rank AS rank, topic.id AS id, topic.name AS name, documents
ORDER BY documents DESC, rank
LIMIT $limit
