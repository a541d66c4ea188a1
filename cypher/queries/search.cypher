// The documents that match a search, or the themes or topics that they gather in. It reads every text.
//   $query  words, "a phrase", prefix*, OR and NOT (required)
//   $of     documents, themes or topics
//   $limit  the most rows
// :param {query: "tax OR tariff*", of: "documents", limit: 20}
WITH [['ß', 'ss'], ['ø', 'o'], ['ł', 'l'], ['đ', 'd'], ['ħ', 'h'], ['ı', 'i'], ['æ', 'ae'], ['œ', 'oe'], ['ς', 'σ']] AS plain,
  '[\\u0300-\\u036f\\u00ad\\ufe00-\\ufe0f\\u064b-\\u065f\\u0591-\\u05bd]' AS accent,
  // A part of a word, in a script that puts spaces between words.
  '[^\\P{IsAlphabetic}\\p{IsHan}\\p{IsHangul}\\u3041-\\u30ff\\u0e00-\\u0eff\\u1000-\\u109f\\u1780-\\u17ff]|[\\p{Nd}\\u0300-\\u0dff&&[\\p{Nd}\\p{M}]]' AS letter,
  split(reduce(typed = $query, quote IN split('“”„«»＂「」', '') | replace(typed, quote, '"')), '"') AS pieces
// Every second piece was in quotes. Each token becomes an operator, or a list of words.
WITH plain, accent, letter, reduce(tokens = [], n IN range(0, size(pieces) - 1) | tokens +
  CASE WHEN n % 2 = 1 AND n < size(pieces) - 1 THEN [' ' + pieces[n]] ELSE split(pieces[n], ' ') END) AS tokens
WITH plain, accent, letter, [token IN tokens WHERE token <> 'AND' | {
  operator: CASE WHEN token IN ['OR', 'NOT'] THEN token END,
  words: [word IN split(reduce(kept = '', c IN split(
    reduce(text = toLower(normalize(replace(replace(token, '™', ' '), '²', ' '), NFKD)), pair IN plain | replace(text, pair[0], pair[1])), '') |
    kept + CASE WHEN c =~ accent THEN '' WHEN c = '*' THEN '* ' WHEN NOT c =~ '[\\p{L}\\p{M}\\p{Nd}]' THEN ' '
      WHEN (c =~ letter) = (right(kept, 1) =~ letter) THEN c ELSE ' ' + c END
  ), ' ') WHERE NOT word IN ['', '*']]
}] AS tokens
// Each phrase becomes a regular expression, in which accents may follow any letter.
WITH plain, [token IN tokens WHERE size(token.words) > 0 | token {.operator, first: replace(token.words[0], '*', ''),
  pattern: '(?=' + left(token.words[0], 1) + ')' + reduce(pattern = '', word IN token.words |
    pattern + '[[^\\p{L}\\p{M}\\p{Nd}]' + accent + ']*+(?:(?<!' + letter + '|\\u00ad)|(?!' + letter + ')|(?<=\\P{L}\\ufe0f))' +
    reduce(letters = '', c IN split(word, '') |
      letters + CASE c WHEN '*' THEN '(?:' + letter + '|' + accent + ')*+' ELSE c + accent + '*+' END) +
    '(?![\\u3099\\u309a\\u11a8-\\u11ff])(?:(?<!' + letter + ')|(?!' + letter + '))')
}] AS tokens
// A phrase joins the group before it if OR is between them.
WITH plain, reduce(groups = [], n IN [n IN range(0, size(tokens) - 1) WHERE tokens[n].operator IS NULL] |
  CASE WHEN size(groups) > 0 AND tokens[n - 1].operator = 'OR'
    THEN groups[..-1] + {first: groups[-1].first, wanted: groups[-1].wanted, pattern: groups[-1].pattern + '|' + tokens[n].pattern}
    ELSE groups + {first: tokens[n].first, wanted: n = 0 OR coalesce(tokens[n - 1].operator, '') <> 'NOT', pattern: tokens[n].pattern}
  END) AS groups
WITH plain, groups, coalesce(head([group IN groups WHERE group.wanted | group.first]), ' ') AS first
MATCH (document:Document)
WHERE document.position IS NOT NULL AND size(groups) > 0
WITH groups, first, document, reduce(text = toLower(normalize(replace(replace(document.text, '™', ' '), '²', ' '), NFKD)),
  pair IN plain | replace(text, pair[0], pair[1])) AS text
WHERE all(group IN groups WHERE (text =~ ('(?s).*?(?:' + group.pattern + ').*')) = group.wanted)
WITH document, split(text, first) AS around, size(text) AS length
WITH document, CASE WHEN size(around) > 1 AND size(around[0]) > 80 THEN size(around[0]) - 80 ELSE 0 END AS start
ORDER BY size(around) / (750.0 + length) DESC, document.position
WITH collect({document: document, start: start}) AS hits
CALL (hits) {
  UNWIND CASE $of WHEN 'documents' THEN hits[..$limit] ELSE [] END AS hit
  RETURN hit.document.id AS id, hit.document.name AS name, size(hits) AS matches,
    substring(hit.document.text, hit.start, 260) AS passage
  UNION ALL
  UNWIND CASE $of WHEN 'documents' THEN [] ELSE hits END AS hit
  WITH hit.document AS document
  MATCH (document)-[link:IN_THEME|TAGGED]->(group:Theme|Topic)
  WHERE link.score IS NOT NULL AND CASE $of WHEN 'themes' THEN group.level WHEN 'topics' THEN group.density END IS NOT NULL
  WITH group, count(*) AS matches
  WHERE group.coocGraphHidden IS NULL AND NOT EXISTS { (group)-[:VARIANT_OF]->(:Topic) }
  RETURN group.id AS id, group.name AS name, matches, null AS passage
  ORDER BY matches DESC, group.level, group.rank, id LIMIT $limit
}
RETURN id, name, matches, passage
