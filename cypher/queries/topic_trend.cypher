// A topic over time: its documents in each period, and their share of all that period's that are not blank.
//   $topic   a topic's id (required)
//   $period  day, week, month, quarter, year, decade, or auto to suit the corpus
// :param {topic: "t0123456789ab", period: "auto"}
MATCH (topic:Topic {id: $topic})
CALL (topic) {
  MATCH (document:Document)
  WHERE document.position IS NOT NULL
    AND CASE WHEN EXISTS { (document)-[:MENTIONS]->() } THEN true ELSE trim(document.text) <> '' END
  RETURN document.date AS day, 0 AS documents, count(*) AS total,
    count(CASE document.date_precision WHEN 'year' THEN 1 END) AS years, count(document.date_precision) AS vague
  UNION ALL
  MATCH (document:Document)-[tag:TAGGED]->(topic)
  WHERE tag.score IS NOT NULL AND document.position IS NOT NULL
  RETURN document.date AS day, count(*) AS documents, 0 AS total, 0 AS years, 0 AS vague
}
WITH * WHERE day IS NOT NULL
WITH * ORDER BY day
WITH collect([day, documents, total]) AS days, sum(total) AS dated, $period AS period,
  2 * sum(years) > sum(total) AS by_year, 2 * sum(vague) > sum(total) AS by_month
// The period suits the bulk of the documents: all but the earliest and the latest twentieth.
WITH *, [share IN [0.05, 0.95] | reduce(reached = [null, 0], next IN days |
  CASE WHEN reached[1] < share * dated THEN [next[0], reached[1] + next[2]] ELSE reached END)[0]] AS bulk
WITH *, duration.inDays(bulk[0], bulk[1]).days AS span
UNWIND days AS counted
WITH counted, CASE
  WHEN period <> 'auto' THEN period
  // No period is finer than most of the dates are.
  WHEN by_year AND span < 40 * 365 THEN 'year'
  WHEN by_month AND span < 2 * 365 THEN 'month'
  WHEN span < 28 THEN 'day'
  WHEN span < 182 THEN 'week'
  WHEN span < 2 * 365 THEN 'month'
  WHEN span < 6 * 365 THEN 'quarter'
  WHEN span < 40 * 365 THEN 'year'
  ELSE 'decade'
END AS period
WITH period, date.truncate(period, counted[0]) AS start, sum(counted[1]) AS documents, sum(counted[2]) AS total
ORDER BY start
RETURN CASE period
  WHEN 'decade' THEN toString(start.year) + 's'
  WHEN 'year' THEN toString(start.year)
  WHEN 'quarter' THEN toString(start.year) + '-Q' + toString(start.quarter)
  WHEN 'month' THEN left(toString(start), 7)
  ELSE toString(start)
END AS period, documents, total, 1.0 * documents / total AS share
