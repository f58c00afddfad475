"""Time the analyses and the graph in the workspace that HUSTINGS_HOME names.

python benchmarks/analyses.py                       # the speeches that are there
python benchmarks/analyses.py --synthetic 300000    # fill an EMPTY workspace with that many made-up narratives first
"""

import argparse
import statistics
import time
from collections.abc import Callable
from datetime import date
from functools import partial

from analytics.analyses import counts, partisanship
from analytics.analyses.stage import refresh_analyses
from analytics.analyses.topic import Topic
from analytics.filters import Filters
from analytics.graph import measures, questions
from analytics.graph.projection import graph_is_current, project
from hustings.workspace import open_workspace
from schema.database import Connection, scalar
from schema.graph_store import GraphStore

# Entities and narratives are drawn so that a few are very common and most are rare. The tellings have no statements.
_SYNTHETIC = """
    SELECT setseed(0);
    ALTER TABLE telling_records DROP CONSTRAINT telling_records_statement_id_fk;
    INSERT INTO models VALUES (1, 'tagger', 'synthetic', '{{}}');
    INSERT INTO speaker_records SELECT i, 'house', 'Member ' || i FROM generate_series(1, 1000) i;
    INSERT INTO speech_texts SELECT i, i, '', '' FROM generate_series(1, {size}) i;
    INSERT INTO tagged_texts SELECT i, 1, 20, 0, 400 FROM generate_series(1, {size}) i;
    INSERT INTO speech_records (speech_id, text_id, source, source_key, sitting, legislature, date, speaker_id, party,
                                is_chair)
    SELECT i, i, '', i, '', 'house', date '2001-01-01' + i % 1095, 1 + i % 1000,
           CASE WHEN i % 1000 = 0 THEN 'Independent' WHEN i % 2 = 0 THEN 'Democrat' ELSE 'Republican' END, false
    FROM generate_series(1, {size}) i;
    INSERT INTO entity_records (entity_id, label, kind, mentions, hidden, model_id)
    SELECT i, 'entity ' || i, 'clustered', 1, false, 1 FROM generate_series(1, {size} / 5) i;
    INSERT INTO narrative_records (narrative_id, agent_id, patient_id, verb, statements, speakers, listed)
    SELECT i, 1 + floor(random() ^ 4 * ({size} / 5)), 1 + floor(random() ^ 3 * ({size} / 5)), 'verb' || i,
           4 + floor(2 * sqrt({size}.0 / i)), 0, true
    FROM generate_series(1, {size}) i;
    ANALYZE;
    INSERT INTO telling_records (statement_id, narrative_id, speech_id, sentence_id, sentiment, stance)
    SELECT row_number() OVER (), narrative_id, 1 + floor(random() * {size}), 0, 0, 'stated'
    FROM narrative_records, generate_series(1, statements);
"""


def _time(name: str, work: Callable[[], object], repeats: int = 1) -> None:
    seconds = []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - started)
    print(f"{name:<44}{statistics.median(seconds):8.2f} s", flush=True)


def _questions(conn: Connection, store: GraphStore, filters: Filters) -> dict[str, Callable[[], object]]:
    [chain] = questions.chains(conn, store, limit=1).records()
    hub, *_, other = questions.degrees(conn, store, by="out_degree", limit=50).values("entity")
    topic = Topic(entity=chain["middle"])
    return {
        "top narratives": partial(counts.top_narratives, conn, filters),
        "with examples": partial(counts.top_narratives, conn, filters, examples=2),
        "timeline": partial(counts.timeline, conn, filters, topic, per="month"),
        "speakers": partial(counts.narrative_speakers, conn, filters, topic),
        "partisanship": partial(partisanship.partisan_narratives, conn, filters),
        "divisiveness": partial(partisanship.divisive_entities, conn, filters, min_narratives=1),
        "degree": partial(measures.centrality, conn, store, filters),
        "path": partial(questions.paths, conn, store, other, hub, filters),
        "chains": partial(questions.chains, conn, store, filters),
        "partisan edges": partial(questions.partisan_subgraphs, conn, store, filters),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--synthetic", type=int, metavar="NARRATIVES")
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    workspace = open_workspace()
    with workspace.connect() as conn, workspace.graph() as store:
        if arguments.synthetic:
            if scalar(conn, "SELECT true FROM speech_texts LIMIT 1"):
                parser.error("--synthetic needs an empty workspace")
            conn.execute(_SYNTHETIC.format(size=arguments.synthetic))
            _time("store partisanship", partial(refresh_analyses, conn, workspace.settings.narratives))
        narratives, tellings = conn.execute("SELECT count(*), sum(statements) FROM narratives").fetchall()[0]
        print(f"{narratives:,} narratives, {tellings:,} tellings")
        _time("project", partial(project, conn, store))
        _time("project, nothing new", partial(project, conn, store))
        _time("is the graph current", partial(graph_is_current, conn, store), arguments.repeats)
        year = Filters(since=date(2002, 1, 1), until=date(2002, 12, 31))
        for suffix, filters in (("", Filters()), (", 2002 only", year)):
            for name, work in _questions(conn, store, filters).items():
                _time(name + suffix, work, arguments.repeats)
        for measure in ("pagerank", "closeness", "betweenness"):
            _time(measure, partial(measures.centrality, conn, store, by=measure))
        _time("communities", partial(measures.communities, conn, store))
        _time("yield", partial(counts.statement_yield, conn))


if __name__ == "__main__":
    main()
