// The best topics are found without sorting them all.
CREATE INDEX cooc_graph_topic_rank IF NOT EXISTS FOR (topic:Topic) ON (topic.rank)
