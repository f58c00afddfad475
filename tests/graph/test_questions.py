import itertools
from collections import Counter
from datetime import date
from pathlib import Path

import networkx
import pytest
from scipy import stats

import analytics.graph
from analytics.analyses.partisanship import partisan_narratives
from analytics.filters import Filters
from analytics.freezing import citation
from analytics.graph import measures, questions
from analytics.graph.projection import project
from schema.errors import HustingsError
from tests.analyses.corpus import Telling, load, random_tellings, told

AWKWARD = "x'}) DETACH DELETE n // `$limit` /*limit*/5 <&> \x1b"
FILTERS = [
    (Filters(), lambda t: True),
    (Filters(("senate",), ("Red", "Green")), lambda t: t.legislature == "senate" and t.party in ("Red", "Green")),
    (Filters(until=date(2001, 12, 31)), lambda t: t.day in ("2001-07-01", "2001-12-31")),
    (Filters(since=date(2002, 1, 1), stances=("modal",)), lambda t: (t.day or "") > "2002" and t.stance == "modal"),
    (Filters(speakers=("house Red 1", "house Blue 2")), lambda t: t.speaker in ("house Red 1", "house Blue 2")),
]


def test_every_question_agrees_with_brute_force_under_each_filter(db, graph):
    tellings = random_tellings(4)
    load(db, tellings)
    for filters, keeps in FILTERS:
        kept = [t for t in tellings if t.counted and keeps(t)]
        edges = Counter(tuple(t.narrative.split("|")) for t in kept)
        found = questions.subgraph(db, graph, filters).select("agent", "verb", "patient", "statements")
        assert {row[:3]: row[3] for row in found.rows} == edges

        for node in questions.degrees(db, graph, filters, limit=None).records():
            for direction, end in (("out", 0), ("in", 2)):
                counts = [count for edge, count in edges.items() if edge[end] == node["entity"]]
                assert (node[f"{direction}_degree"], node[f"{direction}_statements"]) == (len(counts), sum(counts))

        steps = [edge for edge in edges if edge[0] != edge[2]]
        pairs = [(edges[one], edges[two]) for one, two in itertools.product(steps, steps) if one[2] == two[0]]
        chains = questions.chains(db, graph, filters, limit=3).select("first_statements", "second_statements").rows
        assert [(min(c), sum(c)) for c in chains] == sorted(((min(p), sum(p)) for p in pairs), reverse=True)[:3]

        reference = networkx.MultiDiGraph([(agent, patient, verb, {}) for agent, verb, patient in edges])
        for source, target in list(itertools.permutations(sorted(reference), 2))[::9]:
            routes = [
                [edges[agent, verb, patient] for agent, patient, verb in route]
                for route in networkx.all_simple_edge_paths(reference, source, target)
            ]
            shortest = [route for route in routes if len(route) == min(map(len, routes))]
            found = questions.paths(db, graph, source, target, filters, limit=None).values("statements")
            assert sorted(found) == sorted(shortest)
            assert list(map(min, found)) == sorted(map(min, shortest), reverse=True)

        speakers = questions.entity_speakers(db, graph, "e1", filters, limit=None).select("speaker", "statements")
        assert dict(speakers.rows) == Counter(t.speaker for t in kept if "e1" in t.narrative.split("|"))


def test_partisan_edges_have_the_counts_that_postgres_tested(db, graph):
    load(db, random_tellings(4))
    for filters in (Filters(), Filters(parties=("Green",), until=date(2002, 1, 1))):
        assert questions.partisan_subgraphs(db, graph, filters) == partisan_narratives(db, filters)
    load(db, [t._replace(speaker=None, legislature=None if t.day else "house") for t in random_tellings(4)])
    assert questions.partisan_subgraphs(db, graph) == partisan_narratives(db)


def test_centrality_of_a_small_graph_worked_out_by_hand(db, graph):
    # a -> b by two verbs, b -> c three times, b -> d, and a loop on c that paths ignore.
    load(db, [Telling(text) for text in ["a|x|b", "a|y|b", "b|x|c", "b|x|c", "b|x|c", "b|x|d", "c|x|c"]])
    nodes = {node["entity"]: node for node in measures.centrality(db, graph, by="all").records()}
    assert [nodes[name]["degree"] for name in "abcd"] == [2, 4, 3, 1]
    assert [nodes[name]["closeness"] for name in "abcd"] == pytest.approx([0, 1 / 3, 4 / 9, 4 / 9])
    assert [nodes[name]["betweenness"] for name in "abcd"] == pytest.approx([0, 2 / 6, 0, 0])
    ranks = [1, 1.85, 1 + 0.85 * 1.85 * 0.75, 1 + 0.85 * 1.85 * 0.25]
    assert [nodes[name]["pagerank"] for name in "abcd"] == pytest.approx([rank / sum(ranks) for rank in ranks])
    assert measures.centrality(db, graph, by="betweenness", limit=1).values("entity") == ["b"]
    in_cypher = measures.centrality(db, graph)
    assert measures.centrality(db, graph, by="all").select(*in_cypher.columns) == in_cypher


def test_estimates_for_a_large_graph_follow_the_exact_values(monkeypatch):
    graph = networkx.DiGraph(networkx.scale_free_graph(500, alpha=0.2, beta=0.7, gamma=0.1, seed=0))
    exact = {measure: measure(graph) for measure in (measures.closeness, measures.betweenness)}
    assert exact[measures.closeness] == pytest.approx(networkx.closeness_centrality(graph))
    assert exact[measures.betweenness] == pytest.approx(networkx.betweenness_centrality(graph))
    monkeypatch.setattr(measures, "EXACT_STEPS", 0)
    for measure, values in exact.items():
        estimates = measure(graph)
        assert estimates != pytest.approx(values)
        assert stats.linregress(list(values.values()), list(estimates.values())).slope == pytest.approx(1, abs=0.2)


def test_communities_are_the_groups_that_narratives_tie(db, graph):
    inside = [f"{a}|x|{b}" for group in ("abcd", "xyz") for a, b in itertools.combinations(group, 2)]
    load(db, [Telling(text) for text in [*inside, "a|x|z"]])
    found = measures.communities(db, graph).select("entities", "narratives", "main_entities")
    assert found.rows == [(4, 6, "a; b; c; d"), (3, 3, "z; x; y")]


def test_other_stances_come_from_postgres_or_are_refused(db, graph):
    load(db, [Telling("a|x|b"), Telling("c|x|d", stance="attributed")])
    attributed = Filters(stances=("attributed",))
    assert measures.centrality(db, graph, attributed).values("entity") == ["c", "d"]
    with pytest.raises(HustingsError, match="only the stances stated and modal"):
        questions.paths(db, graph, "a", "b", attributed)
    with pytest.raises(HustingsError, match="in no narrative"):
        questions.paths(db, graph, "c", "d")


@pytest.mark.parametrize(("suffix", "read"), [("graphml", networkx.read_graphml), ("gexf", networkx.read_gexf)])
def test_exports_keep_parallel_edges_and_leans(db, graph, cli, tmp_path, suffix, read):
    load(db, told("tax|kill|job", "Red", range(20)) + told("tax|create|job", "Blue", range(20))
         + told(f"{AWKWARD}|cut|tax", "Red", [0]))  # fmt: skip
    cli("graph", "export", "--out", tmp_path / f"all.{suffix}")
    cli("graph", "export", "--out", tmp_path / f"blue.{suffix}", "--party", "Blue")
    whole, blue = (read(tmp_path / f"{name}.{suffix}") for name in ("all", "blue"))
    assert {label for _, label in whole.nodes(data="label")} == {"tax", "job", AWKWARD.replace("\x1b", "\ufffd")}
    edges = {(edge["verb"], edge["weight"], edge.get("leans_to")) for *_, edge in whole.edges(data=True)}
    assert edges == {("kill", 20, "Red"), ("create", 20, "Blue"), ("cut", 1, None)}
    assert whole.name == citation(db)
    assert [party for *_, party in blue.edges(data="leans_to")] == ["Blue"]


def test_commands_take_names_as_text(db, graph, cli):
    load(db, [Telling(text, AWKWARD, AWKWARD) for text in (f"{AWKWARD}|x|b", "b|y|c")] + [Telling("b|y|c")])
    options = ["--party", AWKWARD, "--format", "json"]
    assert cli("graph", "path", AWKWARD, "C", *options).rows()[0]["path"] == f"{AWKWARD} -[x]-> b -[y]-> c"
    assert cli("graph", "chains", "--first", AWKWARD, *options).rows()[0]["last"] == "c"
    assert cli("graph", "speakers", AWKWARD, *options).rows()[0]["speaker"] == AWKWARD
    assert len(cli("graph", "subgraph", "--entity", AWKWARD, *options).rows()) == 1
    assert cli("graph", "partisan", *options).rows()[0]["leans_to"] == AWKWARD
    assert cli("graph", "centrality", *options).rows()[0]["entity"] == "b"
    assert len(cli("graph", "communities", "--members", *options).rows()) == 3
    backwards = cli("graph", "path", "c", "b", *options)
    assert backwards.rows() == [] and "No chain of narratives leads" in backwards.err


def test_every_cypher_file_runs_as_it_stands(db, graph):
    load(
        db, told("Saddam Hussein|pose|threat", "Republican", range(20)) + told("threat|cost|job", "Democrat", range(20))
    )
    project(db, graph)
    files = list(Path(analytics.graph.__file__).parent.glob("*.cypher"))
    assert files
    for path in files:
        assert graph.driver.execute_query(path.read_text(), database_=graph.database).records, path.name
