"""A workspace's Neo4j database."""

from dataclasses import dataclass

from neo4j import Driver


@dataclass(frozen=True)
class GraphStore:
    driver: Driver
    database: str
    workspace_id: str
