// The tags of the topics $keys: each one's place in $keys, its document's position, and its score.
UNWIND range(0, size($keys) - 1) AS place
MATCH (:Topic {id: $keys[place]})<-[tag:TAGGED]-(document:Document)
WHERE tag.score IS NOT NULL
RETURN collect(place) AS places, collect(document.position) AS positions, collect(tag.score) AS scores
