"""The graph's uniqueness constraints, whose indexes also make loading quick."""

from pathlib import Path

from neo4j import Session


def install_constraints(session: Session) -> None:
    for statement in Path(__file__).with_suffix(".cypher").read_text(encoding="utf-8").split(";")[:-1]:
        session.run(statement).consume()
