"""The narrative graph in Neo4j."""
