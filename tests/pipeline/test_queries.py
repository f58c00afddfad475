"""`hustings sql` and `hustings cypher`."""

import pytest

from schema.database import scalar


def test_json_is_one_array_with_plain_values(cli, workspace):
    query = "SELECT 1 AS a, 2.5 AS a, 'NaN'::float8 AS b, date '2002-10-08' AS c, '5%' AS d, ARRAY[1.0] AS e"
    assert cli("sql", query, "--format", "json").rows() == [
        {"a": 1, "a_2": 2.5, "b": None, "c": "2002-10-08", "d": "5%", "e": [1]}
    ]
    assert cli("sql", "SELECT * FROM speeches;", "--format", "json").rows() == []


def test_text_stays_text(cli, workspace):
    query = r"SELECT '=1+1' AS formula, E'\033[2J' AS escape, -3 AS number"
    assert cli("sql", query, "--format", "csv").out.splitlines()[1] == "'=1+1,\x1b[2J,-3"
    assert "\x1b" not in cli("sql", query).out


@pytest.mark.parametrize(
    "query",
    [
        "INSERT INTO counters VALUES ('x', 1)",
        "COMMIT; INSERT INTO counters VALUES ('x', 1)",
        "SET TRANSACTION READ WRITE; INSERT INTO counters VALUES ('x', 1)",
        "DO $$ BEGIN COMMIT; INSERT INTO counters VALUES ('x', 1); END $$",
    ],
)
def test_sql_only_reads_unless_asked(cli, db, query):
    assert cli("sql", query, check=False).code == 1
    assert scalar(db, "SELECT count(*) FROM counters") == 0
    cli("sql", "INSERT INTO counters VALUES ('x', 1)", "--write")
    assert scalar(db, "SELECT count(*) FROM counters") == 1


def test_cypher_only_reads_unless_asked(cli, graph):
    for query in ("CREATE (:Note)", "CALL { CREATE (:Note) }", "CREATE USER someone SET PASSWORD 'long enough'"):
        assert cli("cypher", query, check=False).code == 1
    notes = ("cypher", "MATCH p = (a:Note)-[]->(:Note) RETURN a, p", "--format", "json")
    assert cli(*notes).rows() == []
    cli("cypher", "CREATE (:Note {n: 1})-[:NEXT {n: 2}]->(:Note {n: 3})", "--write")
    assert cli(*notes).rows() == [{"a": {"n": 1}, "p": [{"n": 1}, {"n": 2}, {"n": 3}]}]


def test_a_faulty_query_gets_the_servers_message(cli, graph):
    assert "nowhere" in cli("sql", "SELECT * FROM nowhere", check=False).err
    assert "Neo4j refused" in cli("cypher", "MATCH (", check=False).err
