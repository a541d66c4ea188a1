// What sets some documents apart from others, beyond chance, as `cooc-graph compare` shows it.
//   $field     a document field (required)
//   $operator  one of = != < <= > >=
//   $value     what the field is compared with (required)
//   $against   the field's value in the other group; if empty, that group is the rest
//   $of        themes, topics, terms or codes
//   $limit     the most rows in each direction
// :param {field: "party", operator: "=", value: "Whig", against: "", of: "topics", limit: 20}
MATCH (document:Document)
WHERE document.position IS NOT NULL
  AND CASE WHEN EXISTS { (document)-[:MENTIONS]->() } THEN true ELSE trim(document.text) <> '' END
WITH document[$field] AS value, collect(document) AS documents
// For each side, whether each of the value's items is below, at or above what is asked for. A date is at its year.
WITH documents, [wanted IN [toString($value), toString($against)] | [item IN coalesce([] + value, []) | head([
  pair IN [CASE
    WHEN item IS :: INTEGER | FLOAT THEN [item, toFloatOrNull(wanted)]
    WHEN item IS :: DATE | LOCAL DATETIME THEN [left(toString(item), size(wanted)), wanted]
    ELSE [text IN [toString(item), wanted] | replace(toLower(text), ' ', '')]
  END] | CASE WHEN pair[0] < pair[1] THEN '<' WHEN pair[0] = pair[1] THEN '=' WHEN pair[0] > pair[1] THEN '>' ELSE '?' END
])]] AS signs
WITH documents, signs, any(sign IN signs[0] WHERE $operator CONTAINS sign) <> ($operator = '!=') AS first
WITH documents, first, CASE $against WHEN '' THEN NOT first ELSE '=' IN signs[1] END AS second
WHERE first <> second
UNWIND documents AS document
WITH collect([document, toInteger(first)]) AS sides, sum(toInteger(first)) AS m, sum(toInteger(second)) AS n
WHERE m > 0 AND n > 0
CALL (sides) {
  UNWIND sides AS side
  WITH side[0] AS document, side[1] AS first
  CALL (document) {
    WITH document WHERE $of = 'themes'
    MATCH (document)-[link:IN_THEME WHERE link.score IS NOT NULL]->(node:Theme) RETURN node
    UNION ALL
    WITH document WHERE $of = 'topics'
    MATCH (document)-[link:TAGGED WHERE link.score IS NOT NULL]->(node:Topic) RETURN node
    UNION ALL
    WITH document WHERE $of = 'terms'
    MATCH (document)-[link:MENTIONS WHERE link.count IS NOT NULL]->(node:Term) RETURN node
    UNION ALL
    WITH document WHERE $of = 'codes'
    MATCH (document)-[link:CODED WHERE link.score IS NOT NULL]->(node:Code WHERE node.coocGraphOrder IS NOT NULL) RETURN node
  }
  WITH node, sum(first) AS a, sum(1 - first) AS b
  WHERE node.coocGraphHidden IS NULL AND NOT EXISTS { (node)-[:VARIANT_OF]->(:Topic) }
  RETURN collect({node: node, a: a, b: b}) AS counted
}
// Fisher's exact test: how likely the splits are that are no likelier than the one seen. Stirling's series gives log k!.
WITH m, n, counted, [0, 0, log(2), log(6)] + [k IN range(4, m + n) |
  k * log(k) - k + log(2 * pi() * k) / 2 + 1 / (12.0 * k) - 1 / (360 * k ^ 3) + 1 / (1260 * k ^ 5)] AS f
UNWIND counted AS row
WITH m, n, f, row, row.a + row.b AS k
WITH m, n, row, f[m] + f[n] + f[k] + f[m + n - k] - f[m + n] AS base,
  f[row.a] + f[m - row.a] + f[row.b] + f[n - row.b] AS seen,
  [x IN range(CASE WHEN k > n THEN k - n ELSE 0 END, CASE WHEN k > m THEN m ELSE k END) |
    f[x] + f[m - x] + f[k - x] + f[n - k + x]] AS splits
WITH m, n, row, base - seen + log(reduce(sum = 0.0, split IN splits |
  sum + CASE WHEN split > seen - 1e-8 THEN exp(seen - split) ELSE 0 END)) AS log_p
ORDER BY round(log_p, 6), row.node.rank, row.node.name
// Benjamini and Hochberg's correction for the number of rows.
WITH m, n, collect(row {.*, p: exp(log_p)}) AS rows
WITH m, n, rows, [i IN range(1, size(rows)) | rows[i - 1].p * size(rows) / i] AS raised
WITH m, n, rows, raised, last([i IN range(1, size(rows)) WHERE raised[i - 1] <= 0.05]) AS sure
UNWIND ['more', 'less'] AS direction
UNWIND [i IN range(0, coalesce(sure, 0) - 1) WHERE (rows[i].a * n > rows[i].b * m) = (direction = 'more')][..$limit] AS i
WITH m, n, direction, rows[i] AS row, reduce(q = 1.0, next IN raised[i..sure] | CASE WHEN next < q THEN next ELSE q END) AS q
// The ratio of the shares, with Katz's interval. Half a document stands in for none.
WITH *, CASE row.a * row.b WHEN 0 THEN 0.5 ELSE 0.0 END AS half
WITH *, (row.a + half) / (m + 2 * half) / ((row.b + half) / (n + 2 * half)) AS ratio,
  exp(1.959964 * sqrt(abs(1 / (row.a + half) - 1 / (m + 2 * half) + 1 / (row.b + half) - 1 / (n + 2 * half)))) AS spread
RETURN direction, coalesce(row.node.id, row.node.name) AS id, row.node.name AS name, row.a AS documents,
  1.0 * row.a / m AS share, row.b AS against_documents, 1.0 * row.b / n AS against_share,
  ratio, ratio / spread AS low, ratio * spread AS high, row.p AS p, q
