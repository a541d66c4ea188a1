// Add the documents with the element $ids to the counts of their terms, topics, themes and codes.
// A $sign of -1 takes them off.
UNWIND $ids AS id
MATCH (document)
WHERE elementId(document) = id
WITH collect(document) AS documents
CALL (documents) {
  UNWIND documents AS document
  MATCH (document)-[mention:MENTIONS]->(term:Term)
  WHERE mention.count IS NOT NULL
  WITH term, count(*) AS change
  SET term.df = term.df + $sign * change
}
CALL (documents) {
  UNWIND documents AS document
  MATCH (document)-[tag:TAGGED]->(topic:Topic)
  WHERE tag.score IS NOT NULL
  WITH topic, count(*) AS change
  SET topic.documents = topic.documents + $sign * change
}
CALL (documents) {
  UNWIND documents AS document
  MATCH (document)-[link:IN_THEME]->(theme:Theme)
  WHERE link.score IS NOT NULL
  WITH theme, count(*) AS change
  SET theme.documents = theme.documents + $sign * change
}
CALL (documents) {
  UNWIND documents AS document
  MATCH (document)-[link:CODED]->(code:CoocGraphCode)
  WHERE link.score IS NOT NULL
  WITH code, count(*) AS change
  SET code.documents = code.documents + $sign * change
}
