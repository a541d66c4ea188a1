// The mentions of the terms $names, as lists. A term is a place in $names.
UNWIND range(0, size($names) - 1) AS term
MATCH (:Term {name: $names[term]})<-[mention:MENTIONS]-(document:Document)
WHERE mention.count IS NOT NULL
RETURN collect(term) AS term, collect(document.position) AS position, collect(mention.count) AS count,
  collect(mention.repeated IS NOT NULL) AS repeated
