// The tags of the topics $ids: each one's place in $ids, its document's position, and its score.
UNWIND range(0, size($ids) - 1) AS place
MATCH (:Topic {id: $ids[place]})<-[tag:TAGGED]-(document:Document)
WHERE tag.score IS NOT NULL
RETURN collect(place) AS places, collect(document.position) AS positions, collect(tag.score) AS scores
