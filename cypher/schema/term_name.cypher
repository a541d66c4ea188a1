// A term is known by its name.
CREATE CONSTRAINT cooc_graph_term_name IF NOT EXISTS FOR (term:Term) REQUIRE term.name IS UNIQUE
