// The ids of the topics that hold $least or more of the terms $names.
UNWIND $names AS name
MATCH (:Term {name: name})<-[:HAS_TERM]-(topic:Topic)
WITH topic, count(*) AS held
WHERE held >= $least
RETURN collect(topic.id) AS ids
