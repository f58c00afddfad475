"""Every query and snippet of the cookbook, as it is printed."""

import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest

from hustings.workspace import open_workspace
from schema.database import scalar

DOCS = Path(__file__).parents[2] / "docs"


def blocks(language, page="cookbook.md"):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)


@pytest.fixture
def _on_path(monkeypatch):
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"])


def test_the_cookbook_has_all_its_questions():
    assert (len(blocks("sql")), len(blocks("cypher"))) == (20, 10)


@pytest.mark.parametrize(
    "query", blocks("sql") + blocks("sql", "bi.md"), ids=lambda query: " ".join(query.split())[:50]
)
def test_each_sql_query_answers(published, cli, query):
    rows = cli("sql", query, "--format", "json").rows()
    assert rows
    assert all(any(row[name] is not None for row in rows) for name in rows[0])


def test_each_cypher_query_answers(published_graph):
    for query in blocks("cypher"):
        records = published_graph.driver.execute_query(query, database_=published_graph.database).records
        assert records, query
        assert None not in records[0].values(), query


def test_sql_and_cypher_count_a_partys_year_alike(published, published_graph):
    records = published_graph.driver.execute_query(blocks("cypher")[7], database_=published_graph.database).records
    query = "SELECT narrative, count(*) FROM wide_tellings WHERE party = 'Republican' AND year = 2002 GROUP BY 1"
    assert dict(record.values() for record in records) == dict(published.execute(query).fetchall())


def test_the_pandas_snippet(published, published_graph, servers, _on_path):
    assert open_workspace().neo4j_url == servers.neo4j_url
    [snippet] = blocks("python")
    names = {}
    exec(snippet.replace('status["neo4j_password"]', repr(servers.record.neo4j_password)), names)
    names["engine"].dispose()
    assert len(names["speeches"]) == 34
    assert names["speeches"]["date"].dt.year.eq(2002).all()
    assert len(names["edges"]) == scalar(published, "SELECT count(*) FROM narratives")


def test_the_r_snippet(published, published_graph, _on_path):
    has_packages = ["Rscript", "-e", "library(RPostgreSQL); library(jsonlite)"]
    if not shutil.which("Rscript") or subprocess.run(has_packages, capture_output=True).returncode:
        pytest.skip("needs R with RPostgreSQL and jsonlite")
    script = blocks("r")[0] + "cat(nrow(speeches), class(speeches$date), nrow(edges))\n"
    done = subprocess.run(["Rscript", "-"], input=script, capture_output=True, text=True)
    assert done.stdout.endswith(f"34 Date {scalar(published, 'SELECT count(*) FROM narratives')}"), done.stderr
