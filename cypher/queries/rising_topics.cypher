// The main topics whose share of the documents has grown most since a date.
//   $since  a date such as 2024-01-31; if empty, the one that leaves the latest quarter of the documents
//   $limit  the most rows
// :param {since: "", limit: 20}
MATCH (document:Document)
WHERE document.date IS NOT NULL AND document.position IS NOT NULL
  AND CASE WHEN EXISTS { (document)-[:MENTIONS]->() } THEN true ELSE trim(document.text) <> '' END
WITH document.date AS day ORDER BY day
WITH collect(day) AS days, $since AS since
WITH days, CASE since
  WHEN '' THEN head([day IN days[size(days) * 3 / 4..] WHERE day > days[0]])
  ELSE date(since)
END AS since
WITH since, size([day IN days WHERE day < since]) AS earlier, size([day IN days WHERE day >= since]) AS later
WHERE earlier > 0 AND later > 0
CALL (since) {
  MATCH (document:Document)
  WHERE document.date IS NOT NULL AND document.position IS NOT NULL
  WITH document, toInteger(document.date >= since) AS late
  MATCH (document)-[tag:TAGGED]->(topic:Topic)
  WHERE tag.score IS NOT NULL
  RETURN topic, sum(1 - late) AS before, sum(late) AS after
}
WITH *, 1.0 * before / earlier AS share_before, 1.0 * after / later AS share_after
WHERE share_after > share_before AND topic.density IS NOT NULL AND topic.coocGraphHidden IS NULL
  AND NOT EXISTS { (topic)-[:VARIANT_OF]->(:Topic) }
WITH * ORDER BY after * log(share_after * (earlier + 1) / (before + 1)) DESC, topic.rank LIMIT $limit
RETURN topic.id AS id, topic.name AS name, since, before, after, share_before, share_after
