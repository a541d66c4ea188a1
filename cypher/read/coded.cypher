// The links to the codes $keys: each one's index in $keys, its document's position, its score and its reason.
UNWIND range(0, size($keys) - 1) AS number
MATCH (:CoocGraphCode {name: $keys[number]})<-[link:CODED]-(document:Document)
WHERE link.score IS NOT NULL AND document.position IS NOT NULL
RETURN collect(number) AS numbers, collect(document.position) AS positions, collect(link.score) AS scores,
  collect(coalesce(link.reason, '')) AS reasons
