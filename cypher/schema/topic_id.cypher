// A topic is known by its id.
CREATE CONSTRAINT cooc_graph_topic_id IF NOT EXISTS FOR (topic:Topic) REQUIRE topic.id IS UNIQUE
