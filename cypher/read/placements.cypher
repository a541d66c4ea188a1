// The themes of the documents $keys: for each link, the document's place in $keys, the theme's id, and the score.
UNWIND range(0, size($keys) - 1) AS place
MATCH (:Document {id: $keys[place]})-[link:IN_THEME]->(theme:Theme)
WHERE link.score IS NOT NULL
RETURN collect(place) AS places, collect(theme.id) AS themes, collect(link.score) AS scores
