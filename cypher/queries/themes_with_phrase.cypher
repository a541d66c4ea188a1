// The themes that have a phrase with all the given words, in any order. A word may be the start of a longer one.
//   $phrase  a word or a few (required)
//   $limit   the most rows
// :param {phrase: "tax", limit: 20}
WITH [word IN split(toLower(normalize(replace($phrase, '-', ' '), NFKC)), ' ') WHERE word <> ''] AS words
MATCH (phrase:Phrase)
WITH phrase, words, ' ' + replace(phrase.name, '-', ' ') AS name
WHERE words <> [] AND all(word IN words WHERE name CONTAINS ' ' + word
  OR name CONTAINS word AND word =~ '.*[\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsThai}\\p{IsLao}\\p{IsKhmer}].*')
MATCH (theme:Theme)-[has:HAS_PHRASE]->(phrase)
WHERE has.rank IS NOT NULL AND theme.level IS NOT NULL AND theme.coocGraphHidden IS NULL
WITH theme, has, phrase ORDER BY has.rank
WITH theme, min(has.rank) AS rank, collect(phrase.name) AS phrases
RETURN theme.id AS id, theme.name AS name, theme.documents AS documents, rank, phrases
ORDER BY rank, documents DESC, id LIMIT $limit
