// A phrase is known by its name.
CREATE CONSTRAINT cooc_graph_phrase_name IF NOT EXISTS FOR (phrase:Phrase) REQUIRE phrase.name IS UNIQUE
