"""Private PostgreSQL, Neo4j and Dagster servers: installing, starting and stopping them."""
