// The topics that are in a theme which is not hidden, and the narrowest such theme of each, as lists.
MATCH (topic:Topic)-[link:IN_THEME]->(theme:Theme)
WHERE link.score IS NOT NULL AND topic.density IS NOT NULL AND theme.level IS NOT NULL AND theme.coocGraphHidden IS NULL
WITH topic, theme ORDER BY theme.level DESC
WITH topic, head(collect(theme.id)) AS theme
RETURN collect(topic.id) AS topics, collect(theme) AS themes
