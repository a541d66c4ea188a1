"""Neo4j: the private server, and all reading and writing."""
