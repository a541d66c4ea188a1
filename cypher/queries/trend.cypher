// A theme, topic, term or code over time. A period with no documents has no share, and the undated have no start.
//   $of      themes, topics, terms or codes
//   $name    a theme's or a topic's id, a term, or a code's name (required)
//   $period  day, week, month, quarter, year or decade
// :param {of: "topics", name: "t0123456789ab", period: "year"}
CALL () {
  MATCH (document:Document)
  WHERE document.position IS NOT NULL
    AND CASE WHEN EXISTS { (document)-[:MENTIONS]->() } THEN true ELSE trim(document.text) <> '' END
  RETURN document.date AS day, 0 AS documents, count(*) AS total
  UNION ALL
  CALL () {
    MATCH (node:Theme {id: $name}) WHERE $of = 'themes' RETURN node
    UNION ALL
    MATCH (node:Topic {id: $name}) WHERE $of = 'topics' RETURN node
    UNION ALL
    MATCH (node:Term {name: $name}) WHERE $of = 'terms' RETURN node
    UNION ALL
    MATCH (node:Code {name: $name}) WHERE $of = 'codes' AND node.coocGraphOrder IS NOT NULL RETURN node
  }
  MATCH (node)<-[link:IN_THEME|TAGGED|MENTIONS|CODED]-(document:Document)
  WHERE coalesce(link.score, link.count) IS NOT NULL AND document.position IS NOT NULL
  RETURN document.date AS day, count(*) AS documents, 0 AS total
}
WITH CASE WHEN day IS NOT NULL THEN date.truncate($period, day) END AS start, documents, total
WITH collect([start, documents, total]) AS counted, min(start) AS first, max(start) AS last,
  {day: [0, 1], week: [0, 7], month: [1, 0], quarter: [3, 0], year: [12, 0], decade: [120, 0]}[$period] AS step
WITH counted, first, step, coalesce(CASE step[0]
  WHEN 0 THEN duration.inDays(first, last).days / step[1]
  ELSE duration.inMonths(first, last).months / step[0]
END, -1) AS steps
UNWIND counted + [n IN range(0, steps) | [first + duration({months: n * step[0], days: n * step[1]}), 0, 0]] AS row
WITH row[0] AS start, sum(row[1]) AS documents, sum(row[2]) AS total
RETURN start, documents, total, CASE WHEN total > 0 THEN 1.0 * documents / total END AS share
ORDER BY start
