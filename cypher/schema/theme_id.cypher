// A theme is known by its id.
CREATE CONSTRAINT cooc_graph_theme_id IF NOT EXISTS FOR (theme:Theme) REQUIRE theme.id IS UNIQUE
