"""A graph has one owner, named on one marker node. Only nodes with a `Hustings...` label are ever changed."""

from neo4j import Session, Transaction

from schema.errors import HustingsError
from schema.graph_store import GraphStore

Runner = Session | Transaction

_ADVICE = "Postgres is not affected. Name another database in HUSTINGS_NEO4J_URL, or unset it for a private Neo4j"
_NAMESAKES = """
    RETURN EXISTS { MATCH (e:Entity) WHERE NOT e:HustingsEntity }
        OR EXISTS { MATCH (s:Speaker) WHERE NOT s:HustingsSpeaker }
        OR EXISTS { MATCH (a)-[:NARRATIVE]->(b) WHERE NOT (a:HustingsEntity AND b:HustingsEntity) }
"""


def _refuse_other_owner(owner: str, store: GraphStore) -> None:
    if owner != store.workspace_id:
        raise HustingsError(
            f"The Neo4j database {store.database} belongs to another workspace ({owner}) and has been left "
            f"untouched. {_ADVICE}."
        )


def projected_version(runner: Runner, store: GraphStore) -> str | None:
    """What the graph was last brought up to; None if it never was. Refuses a graph that is somebody else's."""
    if marker := runner.run("MATCH (w:HustingsWorkspace) RETURN w.workspace_id, w.version").single():
        _refuse_other_owner(marker[0], store)
        return str(marker[1])
    # Among namesakes, MATCH (e:Entity) would give wrong answers both to them and to our analysts.
    if runner.run(_NAMESAKES).single(strict=True)[0]:
        raise HustingsError(
            f"The Neo4j database {store.database} holds Entity or Speaker nodes or NARRATIVE relationships that are "
            f"not Hustings', and has been left untouched. {_ADVICE}."
        )
    return None


def claim(transaction: Transaction, store: GraphStore) -> None:
    """Become the owner if there is none, and make other projections wait until this transaction ends."""
    marker = transaction.run(
        """MERGE (w:HustingsWorkspace {role: 'owner'}) ON CREATE SET w.workspace_id = $id
           SET w.locked = true REMOVE w.locked RETURN w.workspace_id""",
        id=store.workspace_id,
    ).single(strict=True)
    _refuse_other_owner(marker[0], store)
