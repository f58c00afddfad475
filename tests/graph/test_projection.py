from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import dagster
import pytest

from analytics.graph import projection
from analytics.graph.agreement import differences
from analytics.graph.projection import graph_is_current, project
from analytics.graph.questions import degrees
from dagster_project.graph import graph_agrees_with_postgres, narrative_graph
from dagster_project.resources import Run
from schema.errors import HustingsError
from schema.progress import no_progress
from tests.analyses.corpus import Telling, load, random_tellings, told

JOBS, OIL = "tax|kill|job", "oil|make|profit"


def cypher(store, query):
    return [tuple(record) for record in store.driver.execute_query(query, database_=store.database).records]


def contents(store):
    nodes = cypher(store, "MATCH (n) RETURN labels(n), properties(n)")
    links = cypher(store, "MATCH (a)-[n]->(b) RETURN [a.label + '>', type(n), b.label], properties(n)")
    return sorted(str((sorted(names, key=str), sorted(values.items()))) for names, values in nodes + links)


def test_the_graph_has_one_relationship_for_each_narrative(db, graph):
    load(db, [*random_tellings(0), Telling("never|only|stated", stance="questioned")])
    assert not graph_is_current(db, graph)
    project(db, graph)
    assert graph_is_current(db, graph)
    expected = db.execute("SELECT narrative_id, agent_id, agent, verb, patient, statements FROM narratives ORDER BY 1")
    assert expected.fetchall() == cypher(
        graph,
        """MATCH (a:Entity)-[n]-(b) WHERE startNode(n) = a
           RETURN n.narrative_id, a.entity_id, a.label, n.verb, b.label, n.statements ORDER BY n.narrative_id""",
    )
    assert cypher(graph, "MATCH (e:Entity) WHERE NOT EXISTS { (e)--() } RETURN e") == []


def test_only_the_difference_is_applied(db, graph):
    load(db, [Telling(JOBS), Telling(OIL), Telling("a|b|c")])
    project(db, graph)
    assert set(project(db, graph).values()) == {3, 0}
    load(db, [Telling(JOBS), Telling(OIL, party="Blue"), Telling("tax|help|d")])
    assert not graph_is_current(db, graph)
    assert project(db, graph) == {
        "narratives": 3,
        "nodes_written": 1,
        "nodes_removed": 2,
        "narratives_added": 1,
        "narratives_changed": 1,
        "narratives_removed": 1,
    }


def test_any_series_of_updates_ends_as_a_rebuild_of_a_wiped_graph_does(db, graph, wipe_graph):
    partisan = told(JOBS, "Red", range(20)) + told(OIL, "Blue", range(20))
    load(db, partisan)
    project(db, graph)
    assert cypher(graph, "MATCH ()-[n {verb: 'kill'}]->() RETURN n.leans_to, n.lean_versus") == [("Red", "Blue")]
    for tellings in (partisan[:20], random_tellings(1), random_tellings(2), []):
        load(db, tellings)
        db.execute("UPDATE entity_records SET label = label || %s WHERE entity_id < 3", (str(len(tellings)),))
        project(db, graph)
        updated = contents(graph)
        wipe_graph()
        assert not graph_is_current(db, graph)
        project(db, graph)
        assert contents(graph) == updated


def test_readers_never_see_an_update_that_is_under_way_or_fails(db, graph, monkeypatch):
    load(db, random_tellings(1))
    project(db, graph)
    before, during = contents(graph), []

    def fail_at_the_last_step(*_):
        during.append(contents(graph))
        raise KeyboardInterrupt

    load(db, random_tellings(2))
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(projection, "version", fail_at_the_last_step)
        project(db, graph)
    assert during == [before] == [contents(graph)]
    project(db, graph)
    assert not any(differences(db, graph).values())


def test_two_projections_at_once_build_one_graph(db, graph, workspace):
    load(db, random_tellings(1))

    def run(_):
        with workspace.connect() as conn:
            return project(conn, graph)["narratives_added"]

    with ThreadPoolExecutor() as pool:
        assert min(pool.map(run, range(2))) == 0
    assert not any(differences(db, graph).values())


def test_the_check_notices_edits_and_the_asset_repairs_them(db, graph, workspace):
    load(db, random_tellings(1))
    run = Run(workspace, db, no_progress)
    resources = {"run": dagster.ResourceDefinition.hardcoded_resource(run)}
    assert dagster.materialize([narrative_graph], resources=resources).success
    whole = contents(graph)
    for edit in (
        "SET n.statements = 999",
        "SET a.label = 'other'",
        "DELETE n",
        "DETACH DELETE a",
        "CREATE (a)-[copy:NARRATIVE]->(b) SET copy = properties(n)",
        "CREATE (b)-[turned:NARRATIVE]->(b) SET turned = properties(n) DELETE n",
    ):
        cypher(graph, f"MATCH (a)-[n:NARRATIVE]->(b) WHERE a <> b WITH * LIMIT 1 {edit}")
        assert not graph_agrees_with_postgres(run).passed, edit
        project(db, graph)
        assert graph_agrees_with_postgres(run).passed and contents(graph) == whole, edit


def test_a_question_brings_a_graph_that_is_behind_up_to_date(db, graph):
    load(db, [Telling(JOBS)])
    project(db, graph)
    load(db, [Telling(OIL)])
    assert degrees(db, graph).values("entity") == ["oil", "profit"]


def test_a_second_workspace_is_refused(db, graph):
    load(db, [Telling(JOBS)])
    project(db, graph)
    before = contents(graph)
    load(db, [Telling(OIL)])
    for attempt in (project, graph_is_current, degrees):
        with pytest.raises(HustingsError, match="belongs to another workspace"):
            attempt(db, replace(graph, workspace_id="other"))
    assert contents(graph) == before


@pytest.mark.parametrize("theirs", ["(:Entity {entity_id: 1})", "(:Speaker)", "(:Book)-[:NARRATIVE]->(:Book)"])
def test_a_graph_with_namesakes_is_refused_untouched(db, graph, theirs):
    load(db, [Telling(JOBS)])
    cypher(graph, f"CREATE {theirs}")
    before = contents(graph)
    with pytest.raises(HustingsError, match="not Hustings'"):
        project(db, graph)
    assert contents(graph) == before


def test_other_peoples_data_is_neither_changed_nor_constrained_nor_counted(db, graph):
    cypher(graph, "CREATE (:Theirs {name: 'there first'})")
    load(db, [Telling(JOBS)])
    project(db, graph)
    cypher(
        graph,
        """MATCH (ours:Entity {label: 'job'})
           CREATE (:Theirs:Entity {entity_id: 1, label: 'tax'})-[:NARRATIVE {narrative_id: 1}]->
                  (:Theirs:Entity {entity_id: 1}),
                  (:Theirs)-[:CITES]->(ours)""",
    )
    theirs = "MATCH (n:Theirs) RETURN labels(n), properties(n), [(n)-[r]-() | [type(r), properties(r)]]"
    before = cypher(graph, theirs)
    load(db, [Telling(OIL)])
    project(db, graph)
    assert cypher(graph, theirs) == before
    assert degrees(db, graph).values("entity") == ["oil", "profit"]
    assert cypher(graph, "MATCH (e:Entity {label: 'job'}) RETURN e") == []


def test_somebody_elses_constraint_stops_the_update_whole(db, graph):
    load(db, [Telling(JOBS)])
    cypher(graph, "CREATE CONSTRAINT theirs FOR (e:Entity) REQUIRE e.kind IS UNIQUE")
    try:
        with pytest.raises(HustingsError, match="constraint that is not Hustings'"):
            project(db, graph)
    finally:
        cypher(graph, "DROP CONSTRAINT theirs")
    assert contents(graph) == []
